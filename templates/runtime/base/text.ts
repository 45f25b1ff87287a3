/** Counts the characters of a text as JSON Schema does: a surrogate pair is one. */
export function codePoints(text: string): number {
  let count = text.length;
  for (let i = 0; i < text.length - 1; i++) {
    if ((text.charCodeAt(i) & 0xfc00) === 0xd800 && (text.charCodeAt(i + 1) & 0xfc00) === 0xdc00) count--;
  }
  return count;
}

/** Checks minLength. A character takes one or two units, so most texts need no counting. */
export function minLength(text: string, min: number): boolean {
  return text.length >= 2 * min || (text.length >= min && codePoints(text) >= min);
}

/** Checks maxLength. */
export function maxLength(text: string, max: number): boolean {
  return text.length <= max || (text.length <= 2 * max && codePoints(text) <= max);
}

const unprintable = /(?! )[\p{C}\p{Z}]/gu;

/** Writes an escape for whatever could steer a terminal. */
export function escaped(text: string): string {
  return text.replace(unprintable, (c) => c.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`));
}

/** Spells a value as JSON that is safe to print. */
export function spell(value: unknown): string {
  return escaped(JSON.stringify(value));
}

/** Leaves a text as it is, unless it could steer a terminal. */
export function printable(text: string): string {
  return text.search(unprintable) < 0 ? text : spell(text);
}

/** Quotes the start of a text. */
export function quote(text: string): string {
  const start = Array.from(text.slice(0, 120)).slice(0, 60).join("");
  return spell(start) + (start.length < text.length ? "…" : "");
}
