import { CheckForOpenAI, FixForOpenAI, LinksSchema, PatchSchema, tool, toolError } from "./site/index.js";

/** Stands in for a crawler. */
const brokenLinks = new Map([["https://shop.example.com/", ["/about-us"]]]);

export const checkLinks = tool("check_links", { input: CheckForOpenAI, output: LinksSchema }).handler(({ page, limit }) => {
  const links = brokenLinks.get(page);
  if (links === undefined) throw toolError("That page is not on the customer's site.");
  return links.slice(0, limit);
});

export const fixLinks = tool("fix_links", { input: FixForOpenAI, output: PatchSchema }).handler(({ moves }) => ({
  diff: Object.entries(moves).map(([old, address]) => `-${old} +${address}\n`).join(""),
}));
