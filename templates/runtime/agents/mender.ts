// Converts the values that a schema refuses, by the same rules as Go's sdk/envelope.

import { equal } from "../base/equal.js";
import { LimitError } from "../base/errors.js";
import { Engine } from "../engine/engine.js";
import { ARRAY, NULL, OBJECT } from "../engine/kinds.js";
import { follow, property, type Link, type Schema } from "../engine/schema.js";
import { declarations, demandsOf, schemasForItem, schemasForMember, type Demands } from "./demands.js";
import { Draft, containerOf, type Entry } from "./fixes.js";
import { admits, conversions, listOf, mayBeItem } from "./readings.js";
import { mostMendedDepth } from "./sloppy.js";
import { respellings } from "./spelling.js";

/** A value that is "ambiguous" would fit in several ways. One that "fails" is mended as far as it can be. */
interface Mended {
  draft: Draft;
  verdict: "fits" | "ambiguous" | "fails";
}

/** Mends one document. */
export class Mender {
  readonly #engine = new Engine();
  readonly #known = new Map<Draft, Map<Schema, Mended>>();
  #depth = 0;
  #steps: number;

  /** Bounds the work by the length of the document's text. */
  constructor(length: number) {
    this.#steps = 512 * length + 65_536;
  }

  /** Returns a valid value as it is, and otherwise the one reading of it that is valid. */
  mend(draft: Draft, link: Link): Mended {
    const s = follow(link);
    const known = this.#known.get(draft)?.get(s);
    if (known) return known;
    if (this.#accepts(s, draft)) return { draft, verdict: "fits" };
    // A list of itself asks about the same value again, and gets no for an answer.
    const results = this.#known.get(draft) ?? new Map<Schema, Mended>();
    this.#known.set(draft, results.set(s, { draft, verdict: "fails" }));
    if (++this.#depth > 2 * mostMendedDepth) throw new LimitError("nesting depth", mostMendedDepth);
    const result = this.#reread(draft, s);
    this.#depth--;
    results.set(s, result);
    return result;
  }

  #accepts(link: Link, draft: Draft): boolean {
    this.#steps -= 1 + draft.entries.length;
    if (this.#steps < 0) throw new LimitError("repair steps", 0);
    return this.#engine.run(link, draft.place(), false);
  }

  #reread(draft: Draft, s: Schema): Mended {
    const demands = demandsOf(s);
    const starts = [...(admits(demands, draft) ? [draft] : []), ...conversions(draft, demands)];
    const readings = starts.map((start) => this.#within(start, s));
    // Where nothing fits, a report on what is left wrong is the most useful.
    const nearest = readings.find((reading) => reading.draft.kind & (ARRAY | OBJECT))?.draft ?? draft;
    if (mayBeItem(draft, demands)) {
      const list = this.#within(listOf(draft), s);
      // Where one or many are allowed, "5" is 5 rather than [5].
      const isAlsoAlone = readings.some((other) => other.verdict === "fits" && equal([other.draft.value], list.draft.value));
      if (!isAlsoAlone) readings.push(list);
    }
    const result = onlyReading(readings, draft);
    return result.verdict === "fails" ? { ...result, draft: nearest } : result;
  }

  /** Mends the members or the items of a value, which itself stays of its kind. */
  #within(draft: Draft, s: Schema): Mended {
    const demands = demandsOf(s);
    if (!admits(demands, draft)) return { draft, verdict: "fails" };
    let result: Mended = { draft, verdict: "fits" };
    if (draft.kind & (ARRAY | OBJECT)) {
      result = this.#entries(draft, demands);
      for (const part of demands.all) result = this.#branches(result, part);
    }
    const isRefused = result.verdict === "fits" && !this.#accepts(s, result.draft);
    return isRefused ? { draft: result.draft, verdict: "fails" } : result;
  }

  /** Goes on with the schemas that hold only for some values. */
  #branches(result: Mended, s: Schema): Mended {
    const goOn = (next: Mended): void => {
      result = { draft: next.draft, verdict: worse(result.verdict, next.verdict) };
    };
    for (const union of [s.anyOf, s.oneOf]) {
      const { draft } = result;
      if (!union || union.some((branch) => this.#accepts(branch, draft))) continue;
      goOn(onlyReading(union.map((branch) => this.#within(draft, follow(branch))), draft));
    }
    const chosen = s.condition && (this.#accepts(s.condition, result.draft) ? s.consequence : s.alternative);
    if (chosen) goOn(this.#within(result.draft, follow(chosen)));
    for (const [, name, demand] of s.dependencies ?? []) {
      const applies = result.draft.kind === OBJECT && Object.hasOwn(result.draft.value as object, name);
      if (applies && !Array.isArray(demand)) goOn(this.#within(result.draft, follow(demand)));
    }
    return result;
  }

  #entries(draft: Draft, demands: Demands): Mended {
    const isObject = draft.kind === OBJECT;
    const entries: Entry[] = [];
    const dropped: string[] = [];
    let verdict: Mended["verdict"] = "fits";
    const named = isObject ? renamed(draft, (entry) => this.#namesFor(entry, demands)) : draft.entries;
    for (const [position, entry] of named.entries()) {
      let child: Mended = { draft: entry.draft, verdict: "fits" };
      for (const link of isObject ? schemasForMember(demands, entry.key) : schemasForItem(demands, position)) {
        const next = this.mend(child.draft, link);
        child = { draft: next.draft, verdict: worse(child.verdict, next.verdict) };
      }
      const isRefusedNull = isObject && entry.draft.kind === NULL && child.verdict === "fails";
      if (isRefusedNull && !demands.required.has(entry.key) && demands.all.some((s) => property(s, entry.key))) {
        dropped.push(entry.key);
        continue;
      }
      verdict = worse(verdict, child.verdict);
      entries.push(child.draft === entry.draft ? entry : { ...entry, draft: child.draft });
    }
    const isSame = dropped.length === 0 && entries.every((entry, i) => entry === draft.entries[i]);
    return { draft: isSame ? draft : containerOf(draft.kind, entries, draft.fixes, [...draft.dropped, ...dropped]), verdict };
  }

  /** Returns the names that a member may have been meant to have. One that does no harm as it is keeps its own. */
  #namesFor({ key, draft }: Entry, demands: Demands): string[] {
    const names = respellings(demands.names, key);
    if (names.length === 0 || demands.possible.some((s) => declarations(s, key).length > 0)) return [];
    const isRefused =
      schemasForMember(demands, key).some((link) => !this.#accepts(link, draft)) ||
      demands.all.some(({ propertyNames }) => propertyNames && !this.#accepts(propertyNames, new Draft(key)));
    return isRefused || names.some((name) => demands.required.has(name)) ? names : [];
  }
}

/** Gives each member the one name that it may have been meant to have, unless another has or wants that name too. */
export function renamed(object: Draft, namesFor: (entry: Entry) => string[]): Entry[] {
  const wishes = object.entries.map((entry) => namesFor(entry));
  const claims = new Map(object.entries.map(({ key }) => [key, 1]));
  for (const name of wishes.flat()) claims.set(name, (claims.get(name) ?? 0) + 1);
  return object.entries.map((entry, i) => {
    const [name, rival] = wishes[i]!;
    const isClear = name !== undefined && rival === undefined && claims.get(name) === 1;
    return isClear ? { ...entry, key: name, fixes: [...entry.fixes, "key"] } : entry;
  });
}

function worse(a: Mended["verdict"], b: Mended["verdict"]): Mended["verdict"] {
  return a === "fails" || b === "fits" ? a : b;
}

/** Returns the reading that fits, if all that may fit are the same. Otherwise the value stays as the fallback. */
function onlyReading(readings: Mended[], fallback: Draft): Mended {
  const [first, ...others] = readings.filter(({ verdict }) => verdict !== "fails");
  if (!first) return { draft: fallback, verdict: "fails" };
  const isOnly = first.verdict === "fits" && others.every(({ draft, verdict }) => verdict === "fits" && equal(draft.value, first.draft.value));
  return isOnly ? first : { draft: fallback, verdict: "ambiguous" };
}
