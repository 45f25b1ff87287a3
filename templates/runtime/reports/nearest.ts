import type { Place } from "../engine/document.js";
import { codePoints } from "../base/text.js";

const longest = 64;

/**
 * Bounds the search for near names in one document. A search costs the length of the name for each name
 * that it is compared with. Once the budget is spent, messages suggest nothing.
 */
const suggestionBudget = 50_000;

/** What each document, known by its root, has left. */
const budgets = /* @__PURE__ */ new WeakMap<Place, number>();

/** Charges the document of a place for a search among some names, if it has any budget left. */
export function affordsSuggestion(place: Place, name: string, known: number): boolean {
  let root = place;
  while (root.parent) root = root.parent;
  const left = budgets.get(root) ?? suggestionBudget;
  if (left <= 0) return false;
  budgets.set(root, left - Math.min(codePoints(name) + 1, longest) * known);
  return true;
}

function fold(name: string): string[] {
  return Array.from(name.replace(/[_\- ]/g, "").toLowerCase());
}

/** Returns the edit distance, where swapping two neighbours is one edit. */
function distance(a: string[], b: string[]): number {
  let before: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? before[j - 2]! : Infinity;
      row.push(a[i - 1] === b[j - 1] ? previous[j - 1]! : 1 + Math.min(previous[j]!, row[j - 1]!, previous[j - 1]!, swap));
    }
    [before, previous] = [previous, row];
  }
  return previous[b.length]!;
}

/** Returns the known name that a name is most likely a slip for. Letter case and separators do not count. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  if (name.length > longest) return undefined;
  const a = fold(name);
  let best: string | undefined;
  let bestDistance = Math.min(Math.floor(a.length / 3), 3) + 1;
  for (const other of known) {
    const b = fold(other);
    if (other.length > longest || Math.abs(a.length - b.length) >= bestDistance) continue;
    const edits = distance(a, b);
    if (edits < bestDistance) [best, bestDistance] = [other, edits];
  }
  return best;
}
