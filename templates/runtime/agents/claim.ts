import { mostCauses } from "../engine/fault.js";
import type { Schema } from "../engine/schema.js";
import { list } from "../reports/message.js";
import type { Growing } from "./tree.js";

/** A violation that no continuation can mend. */
export interface Refutation {
  node: Growing;
  /** The name that the node may not have, if that is the fault. */
  member?: string;
  keyword: string;
  location: string;
  /** The halves of the message. */
  demand: string;
  got?: string | number | undefined;
}

type Choice = [keyword: string, branches: Claim[]];

/** That one value will be valid under one schema. It stands until it has a fault, which is for good. */
export class Claim {
  readonly schema: Schema;
  fault: Refutation | undefined;
  /** Counts the times that the claims about the value were settled while this one stood. */
  rounds = 0;
  /** It stands, and still bears on the verdict. One within a branch that has fallen does not. */
  matters = true;
  /** It allows only values that it lists. */
  isListed = false;
  /** Counts the listed members that are known to be valid. */
  settled = 0;

  // These are about the same value.
  parts: Claim[] = [];
  choices: Choice[] = [];
  condition: Claim | undefined;
  consequence: Claim | undefined;
  alternative: Claim | undefined;

  constructor(schema: Schema) {
    this.schema = schema;
  }

  /** Returns the claims about the same value that this one rests on. */
  within(): Claim[] {
    const conditional = [this.condition, this.consequence, this.alternative].filter((claim) => claim !== undefined);
    return [...this.parts, ...this.choices.flatMap(([, branches]) => branches), ...conditional];
  }

  /** Takes over what follows from the claims within. A oneOf counts as an anyOf here. */
  inherit(): void {
    const { schema, parts, choices } = this;
    const listsAll = ([, branches]: Choice): boolean => branches.every((branch) => branch.fault || branch.isListed);
    this.isListed = schema.const !== undefined || schema.enum !== undefined || parts.some((part) => part.isListed) || choices.some(listsAll);
    if (this.fault) return;
    const exhausted = choices.find(([, branches]) => branches.every((branch) => branch.fault));
    this.fault = parts.find((part) => part.fault)?.fault ?? (exhausted && furthest(schema, exhausted)) ?? this.#conditionalFault();
    if (!this.fault) this.rounds++;
  }

  #conditionalFault(): Refutation | undefined {
    const { condition, consequence, alternative } = this;
    if (!condition) return undefined;
    if (condition.fault) return alternative?.fault;
    return consequence?.fault && (alternative?.fault || condition.#isCertain()) ? consequence.fault : undefined;
  }

  /**
   * Tells whether a condition holds, whatever follows. It knows that only of one like
   * {"properties": {"mode": {"const": "air"}}}, once each of its members has come.
   */
  #isCertain(): boolean {
    const { properties, required = [], ...rest } = this.schema;
    const looksAtOthers = Object.keys(rest).some((keyword) => !["at", "type", "kinds"].includes(keyword));
    if (!properties || looksAtOthers || required.some((name) => !Object.hasOwn(properties, name))) return false;
    return this.settled === Object.keys(properties).length;
  }
}

/** Speaks for the branches that stood longest. */
function furthest(holder: Schema, [keyword, branches]: Choice): Refutation {
  const faults = branches.map((branch) => branch.fault!);
  const last = branches.reduce((a, b) => (b.rounds > a.rounds ? b : a)).fault!;
  const demands = [...new Set(faults.filter(({ node }) => node === last.node).map(({ demand }) => demand))];
  if (demands.length === 1 || last.member !== undefined) return last;
  return { node: last.node, keyword, location: `${holder.at}/${keyword}`, demand: list(demands, ", or ", mostCauses), got: last.got };
}
