import { isPresent } from "./json.js";

/** Counts the bytes of a text in UTF-8. */
export function utf8Length(text: string): number {
  let bytes = 0;
  for (let i = 0; i < text.length; i++) {
    const c = text.codePointAt(i)!;
    bytes += c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
    if (c > 0xffff) i++;
  }
  return bytes;
}

/** Counts the bytes of a JSON value's compact encoding. */
export function encodedSize(value: unknown): number {
  return utf8Length(JSON.stringify(value));
}

/** Bounds encodedSize without reading any text: an escape takes 6 bytes, and a number 25. */
function mostBytes(value: unknown): number {
  if (typeof value === "string") return 6 * value.length + 2;
  if (typeof value !== "object" || value === null) return 25;
  let bytes = 2;
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) bytes += mostBytes(value[i]) + 1;
  } else {
    const object = value as Record<string, unknown>;
    for (const key in object) {
      const member = object[key];
      if (isPresent(object, key, member)) bytes += 6 * key.length + 4 + mostBytes(member);
    }
  }
  return bytes;
}

/** Checks x-maxRequestBodyBytes on a JSON value. */
export function fits(value: unknown, maxBytes: number): boolean {
  return mostBytes(value) <= maxBytes || encodedSize(value) <= maxBytes;
}
