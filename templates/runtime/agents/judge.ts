import type { JsonValue } from "../base/json.js";
import { ARRAY, OBJECT, STRING } from "../engine/kinds.js";
import { follow, property, type Link, type Schema } from "../engine/schema.js";
import { Claim, type Refutation } from "./claim.js";
import { engineFault, excess, kindFault, nameFault, prefixFault, shortfall } from "./early.js";
import { eachChild, type Growing, type Task } from "./tree.js";

/** A claim about a value, and the one about its object or array that needs it. */
type Need = [inner: Claim, outer?: Claim, isProperty?: boolean];

/** Returns the value of a complete scalar. */
export function scalarOf(node: Growing): JsonValue {
  return node.kind === STRING ? node.text : (JSON.parse(node.text) as JsonValue);
}

/** All the claims about one value. There is one for each schema, however many ways lead to it. It only ever says no. */
export class Watch {
  readonly #node: Growing;
  /** The watch of each incomplete node. */
  readonly #open: Map<Growing, Watch>;
  /** Has each claim after those within it. */
  readonly #claims: Claim[] = [];
  readonly #bySchema = new Map<Schema, Claim>();
  readonly #needs: Need[] = [];
  #isSecret = false;
  /** A claim has fallen since the last run. */
  #changed = true;

  constructor(node: Growing, open: Map<Growing, Watch>) {
    this.#node = node;
    this.#open = open;
  }

  /** Adds the claim that the value is valid under a schema. */
  need(link: Link, outer?: Claim, isProperty = false): Claim {
    const inner = this.#claim(link);
    this.#needs.push(outer ? [inner, outer, isProperty] : [inner]);
    return inner;
  }

  #claim(link: Link): Claim {
    const schema = follow(link);
    const known = this.#bySchema.get(schema);
    if (known) return known;
    const claim = new Claim(schema);
    const claimAll = (links: Link[] = []): Claim[] => links.map((inner) => this.#claim(inner));
    claim.parts = claimAll(schema.allOf);
    for (const keyword of ["anyOf", "oneOf"] as const) if (schema[keyword]) claim.choices.push([keyword, claimAll(schema[keyword])]);
    for (const keyword of ["condition", "consequence", "alternative"] as const) claim[keyword] = schema[keyword] && this.#claim(schema[keyword]);
    if (schema.secret) this.#isSecret = true;
    this.#bySchema.set(schema, claim);
    this.#claims.push(claim);
    return claim;
  }

  /** Gives each claim that matters the fault that a rule finds, if any. */
  #check(rule: (claim: Claim) => Refutation | undefined): void {
    for (const claim of this.#claims) if (claim.matters) this.#refute(claim, rule(claim));
  }

  #refute(claim: Claim, fault: Refutation | undefined): void {
    if (!fault || claim.fault) return;
    claim.fault = this.#isSecret ? { ...fault, got: undefined } : fault;
    claim.matters = false;
    this.#changed = true;
  }

  /** Works out what follows from the faults so far. */
  #settle(): void {
    if (!this.#changed) return;
    for (const claim of this.#claims) {
      claim.inherit();
      claim.matters = false;
    }
    for (const [inner] of this.#needs) inner.matters = !inner.fault;
    for (let i = this.#claims.length - 1; i > 0; i--) {
      const claim = this.#claims[i]!;
      if (claim.matters) for (const inner of claim.within()) inner.matters = !inner.fault;
    }
    this.#changed = false;
  }

  /** Returns the task that follows the node. */
  start(): Task {
    const node = this.#node;
    this.#open.set(node, this);
    this.#check(({ schema }) => kindFault(schema, node));
    this.#settle();
    const children = eachChild(node, (child) => this.#child(child));
    return () => {
      const isContainer = (node.kind & (ARRAY | OBJECT)) !== 0;
      const finished = isContainer ? children() : node.complete;
      if (finished && isContainer) this.#check(({ schema }) => shortfall(schema, node));
      else if (finished) this.#checkScalar();
      else if (node.nextKey !== "") this.#check((claim) => nameFault(claim, node, node.nextKey, false));
      else if (node.kind === STRING) this.#check(({ schema }) => prefixFault(schema, node));
      this.#settle();
      if (finished) this.#open.delete(node);
      return finished;
    };
  }

  /** Has the engine judge a complete scalar, in full. */
  #checkScalar(): void {
    const value = scalarOf(this.#node);
    if (value === Infinity || value === -Infinity) return; // which is no JSON value, as the parser will say
    for (const [inner] of this.#needs) if (inner.matters) this.#refute(inner, engineFault(inner.schema, this.#node, value));
  }

  /** Returns the task that watches a member or an item, and passes its faults on. */
  #child(child: Growing): Task {
    this.#check((claim) => excess(claim, this.#node, child));
    this.#settle();
    const watch = new Watch(child, this.#open);
    watch.#isSecret = this.#isSecret;
    for (const claim of this.#claims) if (claim.matters) watch.#needAll(claim);
    const run = watch.start();
    return () => {
      const finished = run();
      const isExact = finished && !(child.kind & (ARRAY | OBJECT));
      for (const [inner, outer, isProperty] of watch.#needs) {
        this.#refute(outer!, inner.fault);
        if (!isExact || !isProperty) continue;
        outer!.settled++;
        this.#changed ||= this.#claims.length > 1; // a condition may be certain now
      }
      this.#settle();
      return finished;
    };
  }

  /** Adds the claims that one about the parent makes about this value. */
  #needAll(outer: Claim): void {
    const { schema } = outer;
    const { parent, key, position } = this.#node;
    if (parent?.kind === ARRAY) {
      const link = schema.prefixItems?.[position] ?? schema.items;
      if (link) this.need(link, outer);
      return;
    }
    const listed = property(schema, key);
    const matching = (schema.patternProperties ?? []).filter(([[, matcher]]) => matcher.test(key));
    if (listed) this.need(listed, outer, true);
    for (const [, link] of matching) this.need(link, outer);
    if (!listed && matching.length === 0 && schema.additionalProperties) this.need(schema.additionalProperties, outer);
  }

  /** Tells whether a string may yet turn out to be a value of an enum. */
  isListed(): boolean {
    return this.#needs.some(([inner]) => inner.matters && inner.isListed);
  }

  /** Tells whether the value is a union of which two variants are left. Branches beside shared members are no union. */
  isUndecided(): boolean {
    const describes = ({ schema }: Claim): boolean => (this.#node.kind === ARRAY ? schema.items ?? schema.prefixItems : schema.properties) !== undefined;
    const variants = new Set<Claim>();
    const sharing = new Set<Claim>();
    for (const claim of this.#claims.filter(({ matters }) => matters)) {
      if (describes(claim) || claim.parts.some((part) => sharing.has(part))) sharing.add(claim);
      if (describes(claim) || claim.within().some((inner) => variants.has(inner))) variants.add(claim);
      const hasTwoLeft = claim.choices.some(([, branches]) => branches.filter((branch) => variants.has(branch)).length > 1);
      if (hasTwoLeft && !sharing.has(claim)) return true;
    }
    return false;
  }
}
