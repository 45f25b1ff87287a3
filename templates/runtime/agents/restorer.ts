import { codePoints } from "../base/text.js";
import { ARRAY, NULL, OBJECT, STRING } from "../engine/kinds.js";
import type { Member, Shape, Step } from "../replies/plan.js";
import { Scanner } from "./scanner.js";
import { Growing, eachChild, later, stuck, type Task } from "./tree.js";

/** The place of a value in the document. */
type Slot = [parent: Growing, key: string];

/**
 * Returns the task that grows the tree of a document from that of a reply, as reply.ts does for a whole one. Where the
 * reply has a fault of form it goes no further, and the parser reports that in the end.
 */
export function restoring(plan: Step[], restoreWord: (step: Step, text: string) => string, replyTop: Growing, documentTop: Growing): Task {
  const stepAt = (position = 0): Step => plan[position - 1] ?? {};

  function value(wire: Growing, position: number | undefined, at: Slot): Task {
    const [parent, key] = at;
    if (parent.member(key)) return stuck;
    const step = stepAt(position);
    if (wire.kind === STRING && (step.text || step.words || step.originals)) return later(() => wholeString(wire, step, at));
    if (wire.kind === ARRAY && step.entries) {
      const own = parent.add(key, OBJECT);
      return completing(own, entries(wire, step, own));
    }
    if (wire.kind === OBJECT && step.objects) {
      const find = shapeFinder(wire, step.objects);
      return later(() => object(wire, find(), at));
    }
    const own = parent.add(key, wire.kind);
    if (wire.kind & (ARRAY | OBJECT)) {
      return completing(own, eachChild(wire, (child) => value(child, wire.kind === ARRAY ? step.items : 0, [own, child.key])));
    }
    return () => {
      own.text = wire.text;
      own.length = wire.length;
      return (own.complete = wire.complete);
    };
  }

  /** Is for a string that stands for something else, and so means nothing before it is complete. */
  function wholeString(wire: Growing, step: Step, at: Slot): Task | undefined {
    if (!wire.complete) return undefined;
    if (!step.text) {
      const text = restoreWord(step, wire.text);
      return value(Object.assign(new Growing(STRING), { text, length: codePoints(text), complete: true }), 0, at);
    }
    const inner = new Scanner();
    const root = inner.write(`${wire.text} `) ? inner.top.children[0] : undefined;
    return root?.complete ? value(root, 0, at) : stuck;
  }

  function entries(list: Growing, { entries: steps }: Step, own: Growing): Task {
    return eachChild(list, (entry) =>
      later(() => {
        if (entry.children.length > 2) return stuck;
        const [key, inner] = [entry.member("key"), entry.member("value")];
        if (!inner || !key?.complete || key.kind !== STRING) return undefined;
        return value(inner, steps?.value, [own, restoreWord(stepAt(steps?.key), key.text)]);
      }),
    );
  }

  function object(wire: Growing, shape: Shape | undefined, at: Slot): Task | undefined {
    if (!shape) return undefined;
    const [first] = shape.members;
    if (shape.box) return eachChild(wire, (inner) => (inner.key === first?.name ? value(inner, first.step, at) : stuck));
    const own = at[0].add(at[1], OBJECT);
    const member = (child: Growing): Task => {
      const m: Partial<Member> = shape.members.find(({ name }) => name === child.key) ?? {};
      const slot: Slot = [own, m.original ?? child.key];
      if (m.absent === "null" && child.kind === NULL) return () => child.complete;
      if (m.absent !== "empty" && !m.spread) return value(child, m.step, slot);
      if (child.kind !== ARRAY) return stuck;
      return m.absent === "empty" ? eachChild(child, (only) => value(only, m.step, slot)) : entries(child, stepAt(m.step), own);
    };
    return completing(own, eachChild(wire, member));
  }

  return eachChild(replyTop, (root) => value(root, 1, [documentTop, ""]));
}

function completing(node: Growing, children: Task): Task {
  return () => (node.complete = children());
}

/** Returns the function that tells which shape an object of the reply has, once its names and its tags do. */
function shapeFinder(wire: Growing, shapes: Shape[]): () => Shape | undefined {
  let left = shapes;
  let seen = 0;
  const mayHave = (shape: Shape, child: Growing): boolean => {
    const m = shape.members.find(({ name }) => name === child.key);
    return m !== undefined && (!m.tags || !child.complete || m.tags.includes(child.text.toLowerCase()));
  };
  return () => {
    for (; left.length > 1 && seen < wire.children.length; seen++) {
      const child = wire.children[seen]!;
      left = left.filter((shape) => mayHave(shape, child));
      if (!child.complete) break;
    }
    // Those that fit have the same effect.
    if (left.length > 1 && wire.complete) return left.find(({ members }) => members.every((m) => m.absent === "omitted" || wire.member(m.name)));
    return left.length === 1 ? left[0] : undefined;
  };
}
