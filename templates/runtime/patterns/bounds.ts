/** Searches strings for one pattern. */
export interface Matcher {
  test(text: string): boolean;
}

/** Reads numbers that are written as their differences, in base 36. */
export function unpack(packed: string): number[] {
  let sum = 0;
  return packed === "" ? [] : packed.split(" ").map((delta) => (sum += parseInt(delta, 36)));
}

/** Counts the sorted bounds that are at most c. */
export function boundsUpTo(bounds: readonly number[], c: number): number {
  let low = 0;
  for (let high = bounds.length; low < high; ) {
    const mid = (low + high) >> 1;
    if (bounds[mid]! <= c) low = mid + 1;
    else high = mid;
  }
  return low;
}

/** Tells whether c is in a set that lists the code points at which membership changes. */
export function inSet(set: readonly number[], c: number): boolean {
  return (boundsUpTo(set, c) & 1) === 1;
}
