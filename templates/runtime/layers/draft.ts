import { index, type Place } from "../engine/document.js";
import { ARRAY, OBJECT } from "../engine/kinds.js";
import type { Schema } from "../engine/schema.js";

/** A layer that has been read. */
export interface Source {
  name: string;
  /** Gives the line and the column of what a path leads to, if the YAML library tells them. */
  position?: ((path: string[]) => [line: number, column: number] | undefined) | undefined;
}

/** A JSON value that layers and defaults may still change. */
export interface Draft {
  kind: number;
  /** The value itself, if it is no array or object. */
  scalar: unknown;
  /** The members by name, or the items by position. */
  children: Map<string, Draft>;
  /** The last layer that has the value. A default has none. */
  source: Source | undefined;

  /** The schemas whose defaults the value has been given. None is applied twice. */
  applied: Set<Schema>;
  /** The value is a whole default, which a more specific one may replace. */
  isDefault: boolean;
  /** The defaults that the value is a part of. None is filled in within itself, which ends recursion. */
  inside: [owner: Schema, name: string][];
}

function blankDraft(kind: number, source: Source | undefined): Draft {
  return { kind, scalar: undefined, children: new Map(), source, applied: new Set(), isDefault: false, inside: [] };
}

/** Returns a draft that shares no array or object with a value. */
export function draftOf(value: unknown, source?: Source): Draft {
  return draftAt(index(value)[0], source);
}

function draftAt(place: Place, source: Source | undefined): Draft {
  const draft = blankDraft(place.kind, source);
  draft.scalar = place.value;
  for (const child of place.children) draft.children.set(child.key, draftAt(child, source));
  return draft;
}

/** Is the MergePatch of RFC 7386, section 2. It uses up both drafts. */
export function patched(target: Draft | undefined, patch: Draft): Draft {
  if (patch.kind !== OBJECT) return patch;
  const result = target?.kind === OBJECT ? target : blankDraft(OBJECT, undefined);
  result.source = patch.source;
  for (const [name, change] of patch.children) {
    if (change.scalar === null) result.children.delete(name);
    else result.children.set(name, patched(result.children.get(name), change));
  }
  return result;
}

/** Returns a new value. A member named __proto__ is an own one in it, as after JSON.parse. */
export function valueOf(draft: Draft): unknown {
  if (draft.kind === ARRAY) return [...draft.children.values()].map(valueOf);
  if (draft.kind === OBJECT) return Object.fromEntries([...draft.children].map(([name, child]) => [name, valueOf(child)]));
  return draft.scalar;
}
