/**
 * Returns what spellings of a name or a value have in common: "Needs Review", "needsReview" and "needs_review" give
 * "needsreview". A separator at either end or between digits has a meaning, so "A-" is not "A", nor "1-0" "10".
 */
export function folded(text: string): string {
  const characters = [...text.replace(/^ +/, "")].map((c) => c.toLowerCase());
  while (characters.at(-1) === " ") characters.pop();
  const plain = characters.join("");
  return plain.replace(/[ _-]+/g, (run: string, at: number) => {
    const neighbours = plain.charAt(at - 1) + plain.charAt(at + run.length);
    if (/^\d\d$/.test(neighbours)) return "_";
    return /^[a-z\d\u0080-\uffff]{2}$/.test(neighbours) ? "" : run;
  });
}

/** Words by their folded spelling. */
export type Spellings = Map<string, string[]>;

export function spellingsOf(words: Iterable<string>): Spellings {
  const spellings: Spellings = new Map();
  for (const word of new Set(words)) spellings.set(folded(word), [...(spellings.get(folded(word)) ?? []), word]);
  return spellings;
}

/** Returns the words of which a text may be another spelling. */
export function respellings(spellings: Spellings, text: string): string[] {
  const words = spellings.size > 0 ? (spellings.get(folded(text)) ?? []) : [];
  return words.includes(text) ? [] : words;
}
