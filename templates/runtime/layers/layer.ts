import type { Source } from "./draft.js";
import { parseJson } from "../base/syntax.js";
import { codePoints } from "../base/text.js";
import { yamlError } from "./yaml-error.js";

/** One source of a configuration. Its name stands for it in errors, and is otherwise "layer 1", "layer 2" and so on. */
export type Layer = { name?: string | undefined } & (
  | { value: unknown }
  | {
      text: string;
      /** A YAML library's function, without which the text is JSON. parseDocument of the package yaml gives positions. */
      yaml?: ((text: string) => unknown) | undefined;
    }
);

/** What parseDocument of the package yaml returns, as far as it is used here. */
interface YamlDocument {
  errors: Error[];
  contents: YamlNode | null;
  toJS(): unknown;
}

/** A node of that document, or a member of a mapping, which has a key and a value. */
interface YamlNode {
  range?: [start: number, ...ends: number[]];
  items?: YamlNode[];
  key?: YamlNode | null;
  value?: unknown;
  /** A scalar as it was written. */
  source?: string;
  /** Leads from an alias to its anchor. */
  resolve?: (document: YamlDocument) => YamlNode | undefined;
}

/** Returns the value of a layer, which is undefined for an empty YAML file. */
export function readLayer(layer: Layer, name: string): [value: unknown, source: Source] {
  if ("value" in layer) return [layer.value, { name }];
  if (typeof layer.text !== "string") throw new TypeError(`${name}: a layer needs a value, or a text that is a string`);
  const text = layer.text.replace(/^\ufeff/, "");
  if (layer.yaml) return readYaml(text, layer.yaml, name);
  try {
    return [parseJson(text), { name }];
  } catch (cause) {
    throw new SyntaxError(`${name}: ${(cause as Error).message}`, { cause });
  }
}

function readYaml(text: string, yaml: (text: string) => unknown, name: string): [value: unknown, source: Source] {
  // Some libraries refuse a file that has only comments.
  const hasContent = text.split(/[\r\n]/).some((line) => /^\s*[^\s#]/.test(line));
  if (!hasContent) return [undefined, { name }];
  let read: unknown;
  try {
    read = yaml(text);
  } catch (error) {
    throw yamlError(name, error);
  }
  if (!isYamlDocument(read)) return [read ?? undefined, { name }];
  if (read.errors[0]) throw yamlError(name, read.errors[0]);
  try {
    return [read.toJS() ?? undefined, { name, position: (path) => positionIn(read, text, path) }];
  } catch (error) {
    // The library names such an alias and gives no position, but the name may be a password that starts with "*".
    throw yamlError(name, error, lineAndColumn(text, aliasWithoutAnchor(read, read.contents)?.range?.[0]));
  }
}

function aliasWithoutAnchor(document: YamlDocument, node: YamlNode | null | undefined): YamlNode | undefined {
  if (node?.resolve) return node.resolve(document) ? undefined : node;
  const parts = node?.key ? [node.key, node.value as YamlNode | null] : (node?.items ?? []);
  return parts.map((part) => aliasWithoutAnchor(document, part)).find(Boolean);
}

function isYamlDocument(value: unknown): value is YamlDocument {
  return typeof (value as Partial<YamlDocument> | undefined)?.toJS === "function";
}

/** Finds members by their names, and items by their starts. */
function positionIn(document: YamlDocument, text: string, path: string[]): [line: number, column: number] | undefined {
  let node = document.contents;
  let offset: number | undefined;
  for (const name of path) {
    const child = childOf(document, node, name);
    offset = (child?.key ?? child)?.range?.[0];
    node = (child?.key ? child.value : child) as YamlNode | null;
  }
  return lineAndColumn(text, offset);
}

function lineAndColumn(text: string, offset: number | undefined): [line: number, column: number] | undefined {
  if (offset === undefined) return undefined;
  const lines = text.slice(0, offset).split("\n");
  return [lines.length, codePoints(lines.at(-1)!) + 1];
}

/** Returns an item or a member, which may be one that a merge key (<<) brings in. Of those, the first counts. */
function childOf(document: YamlDocument, node: YamlNode | null, name: string): YamlNode | undefined {
  const children = childrenOf(document, node);
  const own = children.find((child, i) => String(child.key ? child.key.value : i) === name);
  const merged = children.find((child) => child.key?.source === "<<")?.value as YamlNode | undefined;
  if (own || !merged) return own;
  const parts = childrenOf(document, merged);
  const isList = parts.every((part) => !part.key);
  return (isList ? parts : [merged]).map((mapping) => childOf(document, mapping, name)).find(Boolean);
}

function childrenOf(document: YamlDocument, node: YamlNode | null): YamlNode[] {
  return (node?.resolve?.(document) ?? node)?.items ?? [];
}
