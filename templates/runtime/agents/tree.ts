// A stream grows a tree of nodes, of which only those on the path to the last one are incomplete. Its other stages are
// tasks that follow a tree: each remembers how far it has come, so a run costs the tree's depth and what is new in it.

import { escapeToken } from "../engine/document.js";
import { OBJECT } from "../engine/kinds.js";

/** A value of which more may be to come. */
export class Growing {
  /** Is NUMBER for any number. */
  readonly kind: number;
  readonly parent: Growing | undefined;
  /** The member's name, or the item's position. */
  readonly key: string;
  readonly position: number;
  readonly children: Growing[] = [];
  complete = false;
  /** The whole characters of a string so far. Of a complete number or literal it is the JSON. */
  text = "";
  /** Counts the characters of a string. */
  length = 0;
  /** The start of a member's name that has no value yet. */
  nextKey = "";
  #members: Map<string, Growing> | undefined;

  constructor(kind: number, parent?: Growing, key = "") {
    this.kind = kind;
    this.parent = parent;
    this.position = parent?.children.length ?? 0;
    this.key = parent?.kind === OBJECT ? key : String(this.position);
  }

  member(key: string): Growing | undefined {
    return this.#members?.get(key);
  }

  add(key: string, kind: number): Growing {
    const child = new Growing(kind, this, key);
    this.children.push(child);
    if (this.kind === OBJECT) (this.#members ??= new Map()).set(key, child);
    return child;
  }

  /** Leaves out the node at the top of a tree, which only holds the root. */
  pointer(): string {
    return this.parent?.parent ? `${this.parent.pointer()}/${escapeToken(this.key)}` : "";
  }
}

/** Does what can be done so far, and tells whether it is finished. After that it is not run again. */
export type Task = () => boolean;

/** The task for something that cannot be followed. */
export function stuck(): boolean {
  return false;
}

/** Returns the task that starts one for each child of a node, once that of the child before has finished. */
export function eachChild(node: Growing, start: (child: Growing) => Task): Task {
  let current: Task | undefined;
  let next = 0;
  return () => {
    for (; next < node.children.length; next++) {
      current ??= start(node.children[next]!);
      if (!current()) return false;
      current = undefined;
    }
    return node.complete;
  };
}

/** Returns the task that asks for one until it gets one, and then runs that. */
export function later(start: () => Task | undefined): Task {
  let started: Task | undefined;
  return () => (started ??= start())?.() ?? false;
}
