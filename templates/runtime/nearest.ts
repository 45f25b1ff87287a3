const longest = 64;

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
