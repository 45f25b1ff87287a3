// Unicode properties and NFC from fixed tables, so that verdicts do not vary with the engine.

import { combiningShift, packedCompositions, packedKinds, packedRuns } from "./idn-tables.js";

interface Tables {
  /** The first code point of each run, ascending, and the properties of that run. */
  starts: number[];
  properties: number[];
  parts: Map<number, [first: number, second: number]>;
  wholes: Map<number, number>;
}

let unpacked: Tables | undefined;

/** Reads numbers in base 26. Digits are letters, and a number's last one is in lower case. */
function numbersOf(packed: string): number[] {
  const numbers: number[] = [];
  for (let i = 0, n = 0; i < packed.length; i++) {
    const letter = packed.charCodeAt(i);
    n = n * 26 + (letter & 31) - 1;
    if (letter & 32) {
      numbers.push(n);
      n = 0;
    }
  }
  return numbers;
}

function unpack(): Tables {
  const tables: Tables = { starts: [], properties: [], parts: new Map(), wholes: new Map() };
  const kinds = numbersOf(packedKinds);
  const runs = numbersOf(packedRuns);
  for (let i = 0, start = 0; i < runs.length; i += 2) {
    start += runs[i] ?? 0;
    tables.starts.push(start);
    tables.properties.push(kinds[runs[i + 1] ?? 0] ?? 0);
  }
  const steps = numbersOf(packedCompositions);
  const signed = (zigzag = 0): number => (zigzag >> 1) ^ -(zigzag & 1);
  for (let i = 0, whole = 0, first = 0, second = 0; i < steps.length; i += 3) {
    whole += steps[i] ?? 0;
    first += signed(steps[i + 1]);
    second += signed(steps[i + 2]);
    tables.parts.set(whole, [first, second]);
    tables.wholes.set(pairKey(first, second), whole);
  }
  return tables;
}

function pairKey(first: number, second: number): number {
  return first * 0x110000 + second;
}

/** The flags of a code point with its combining class above them; 0 if it is disallowed or missing. */
export function propertiesOf(c = 0): number {
  const { starts, properties } = (unpacked ??= unpack());
  let low = 0;
  for (let high = starts.length; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= c) low = middle;
    else high = middle;
  }
  return properties[low] ?? 0;
}

/** The canonical combining class of an allowed code point, else 0. */
export function combiningClass(c: number | undefined): number {
  return propertiesOf(c) >> combiningShift;
}

/**
 * The NFC form of a label (UAX #15). Disallowed code points stay as they are. They include the
 * conjoining jamo, so Hangul needs no rule.
 */
export function normalize(label: readonly number[]): number[] {
  const { parts, wholes } = (unpacked ??= unpack());
  const ordered: number[] = [];
  const decompose = (c: number): void => {
    const pair = parts.get(c);
    if (pair) return pair.forEach(decompose);
    const rank = combiningClass(c);
    let i = ordered.length;
    while (rank !== 0 && combiningClass(ordered[i - 1]) > rank) i--;
    ordered.splice(i, 0, c);
  };
  label.forEach(decompose);

  const out: number[] = [];
  let starter = -1;
  for (const c of ordered) {
    const rank = combiningClass(c);
    const reachable = starter === out.length - 1 || combiningClass(out.at(-1)) < rank;
    const whole = reachable ? wholes.get(pairKey(out[starter] ?? 0, c)) : undefined;
    if (whole === undefined) {
      if (rank === 0) starter = out.length;
      out.push(c);
    } else {
      out[starter] = whole;
    }
  }
  return out;
}
