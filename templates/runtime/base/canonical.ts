import { ValidationError } from "./errors.js";
import { isArray, isNumber, isObject, names } from "./json.js";

/**
 * Returns the text that RFC 8785 gives a JSON value. Sign or hash it as UTF-8.
 *
 * What the RFC cannot say, such as NaN, a Date or half of a surrogate pair, is a ValidationError.
 */
export function canonicalJson(value: unknown): string {
  return canonicalAt(value, []);
}

function canonicalAt(value: unknown, path: string[]): string {
  if (typeof value === "string") return canonicalString(value, path);
  if (value === null || typeof value === "boolean" || isNumber(value)) return JSON.stringify(value);
  const child = (inner: unknown, name: string): string => {
    path.push(name);
    const text = canonicalAt(inner, path);
    path.pop();
    return text;
  };
  // Array.from visits holes, which map would skip.
  if (isArray(value, path.length)) return `[${Array.from(value, (item, i) => child(item, String(i))).join()}]`;
  if (!isObject(value, path.length)) throw notCanonical(path, "must be a JSON value");
  // The RFC's order is that of sort: by UTF-16 code units.
  const members = names(value).sort().map((name) => `${canonicalString(name, path)}:${child(value[name], name)}`);
  return `{${members.join()}}`;
}

function canonicalString(text: string, path: string[]): string {
  if (/\p{Surrogate}/u.test(text)) throw notCanonical(path, "must be valid Unicode");
  return JSON.stringify(text);
}

function notCanonical(path: string[], message: string): ValidationError {
  const pointer = path.map((name) => `/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
  return new ValidationError([{ pointer, keyword: "json", schemaLocation: "", message }]);
}
