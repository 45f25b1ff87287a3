// Bundles the generated validators and Ajv's for the three envelopes.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";
import addFormats from "ajv-formats";
import { buildSync } from "esbuild";

/** The root type of each envelope. */
export const roots = { deliverable: "AgentDeliverable", workflow: "Workflow", workorder: "WorkOrder" };

const envelopes = Object.keys(roots);

/** Bundles a module whose imports are relative to this folder. */
export function bundle(contents, minify) {
  const stdin = { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) };
  return buildSync({ stdin, minify, bundle: true, format: "esm", target: "es2022", write: false }).outputFiles[0].text;
}

/** Bundles one generated function of each named envelope, such as "is" or "validate". */
export function generated(verb, minify, names = envelopes) {
  return bundle(names.map((name) => `export { ${verb}${roots[name]} } from "../../sdk/ts/${name}/index.ts";`).join("\n"), minify);
}

function schemaOf(envelope) {
  return JSON.parse(readFileSync(new URL(`../../schemas/${envelope}.schema.json`, import.meta.url), "utf8"));
}

function ajvFor(Class, options) {
  return addFormats(new Class({ strict: false, ...options }));
}

/** Compiles an envelope as Ajv is fastest: it stops at the first error. */
export function compiled(envelope) {
  const schema = schemaOf(envelope);
  return ajvFor(schema.$schema.includes("2020-12") ? Ajv2020 : Ajv).compile(schema);
}

/** Bundles Ajv's standalone validators, which like validateT list every error. */
export function ajvStandalone() {
  const ajv = ajvFor(Ajv2020, { allErrors: true, validateSchema: false, code: { source: true, esm: true } });
  for (const name of envelopes) ajv.addSchema(schemaOf(name), name);
  return bundle(standalone(ajv, Object.fromEntries(envelopes.map((name) => [name, name]))), true);
}
