// Reads [{Module, Func, Texts}] and prints, for each entry, a verdict per text.
import { readFileSync } from "node:fs";

const verdicts = [];
for (const { Module, Func, Texts } of JSON.parse(readFileSync(0, "utf8"))) {
  const check = (await import(`./${Module}.mjs`))[Func];
  verdicts.push(Texts.map((text) => check(text)));
}
console.log(JSON.stringify(verdicts));
