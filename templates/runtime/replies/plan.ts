// The types of a plan stand apart from reply.ts, so that only code with an export needs that file.

import type { Violation } from "../base/errors.js";

/** A plan, and the functions of reply.ts that follow it. */
export type Planned = [
  steps: Step[],
  restoreWord: (step: Step, text: string) => string,
  restored: (steps: Step[], reply: unknown, validate: (value: unknown) => Violation[]) => [document: unknown, violations: Violation[]],
];

/**
 * Says what to do with a value of each kind. The first step of a plan is for the whole reply, and a
 * step refers to another by its position counted from 1.
 */
export interface Step {
  /** A string holds JSON text. */
  text?: boolean;
  /** The strings that are allowed, which may come back in another letter case. */
  words?: string[];
  /** Strings of the document, by the stand-ins that a reply has for them. */
  originals?: Record<string, string>;
  items?: number;
  /** An array holds the members of an object. */
  entries?: { key?: number; value?: number };
  objects?: Shape[];
}

export interface Shape {
  members: Member[];
  /** The object stands for the value of its one member. */
  box?: boolean;
}

export interface Member {
  name: string;
  /** The name in the document, if name is a stand-in for it. */
  original?: string;
  step?: number;
  /** How a reply says that the document lacks the member. With "empty", it is otherwise a list of one. */
  absent?: "omitted" | "null" | "empty";
  /** The values, in lower case, by which the member tells this shape from the others. */
  tags?: string[];
  /** The members of the value belong to the object itself. */
  spread?: boolean;
}
