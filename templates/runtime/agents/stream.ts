import { LimitError, ValidationError } from "../base/errors.js";
import type { JsonValue } from "../base/json.js";
import { isCutOff, parseJson } from "../base/syntax.js";
import { quote } from "../base/text.js";
import { escapeToken } from "../engine/document.js";
import { ARRAY, OBJECT, STRING } from "../engine/kinds.js";
import { blueprintOf, defaultMaxBytes, type Described } from "./agent.js";
import type { Claim, Refutation } from "./claim.js";
import { Watch, scalarOf } from "./judge.js";
import { restoring } from "./restorer.js";
import { Scanner } from "./scanner.js";
import { Growing, eachChild, later, type Task } from "./tree.js";

/** A T of which any member may be yet to come. */
export type SoFar<T> = T extends (infer Item)[] ? SoFar<Item>[] : T extends object ? { [Key in keyof T]?: SoFar<T[Key]> } : T;

/** Reads one JSON document in pieces. Its time is linear in the document, also with a partial after each piece. */
export interface DocumentStream<T> {
  /**
   * Adds a piece, which may end anywhere. It throws once no continuation can be valid, and then keeps throwing. That
   * is noticed at once for malformed JSON, a name that is given twice, a wrong type, enum value or constant, an unknown
   * member, and a length or a count past its maximum; for all other rules of a string or a number when that is
   * complete; and for a missing member at the end of its object. The rest, such as uniqueItems, waits for close.
   */
  write(delta: string): void;
  /**
   * Returns all that is certain so far, so nothing in it is later taken back. Strings grow by whole characters.
   * Numbers, literals and the values of enums appear when they are complete, and a union when its variant is known.
   * The next call changes the same objects, so use structuredClone to keep one.
   */
  partial(): SoFar<T> | undefined;
  /** Does what parseT does with all the pieces. If write has thrown and the text is unfinished, it throws that again. */
  close(): T;
}

/** Starts an empty stream. It takes as much text as the schema allows, or else maxBytes, which is 4 MiB unless given. */
export function newStream<T>(type: Described<T>, { maxBytes = defaultMaxBytes }: { maxBytes?: number } = {}): DocumentStream<T> {
  const { table, plan, restoreWord, parse } = blueprintOf(type);
  const [row, ownLimit] = table;
  const limit = plan ? maxBytes : (ownLimit ?? maxBytes);
  const scanner = new Scanner();
  const top = plan ? new Growing(0) : scanner.top;
  const open = new Map<Growing, Watch>();
  let whole: Claim | undefined;
  let shown: JsonValue | undefined;

  const restore = plan && restoreWord && restoring(plan, restoreWord, scanner.top, top);
  const judge = eachChild(top, (root) => {
    const watch = new Watch(root, open);
    whole = watch.need(row);
    return watch.start();
  });
  const fill = eachChild(top, (root) => filling(root, open, (value) => (shown = value)));

  let text = "";
  /** The first fault. It is final if more text would not change the verdict. */
  let failure: { error: unknown; isFinal: boolean } | undefined;

  function read(delta: string): void {
    // A code unit takes at least a byte, and the parser counts exactly.
    if (text.length > limit) {
      if (limit === ownLimit) parse(text);
      throw new LimitError("document size", limit);
    }
    if (failure) return;
    const isJson = scanner.write(delta);
    restore?.();
    judge();
    if (scanner.duplicate !== undefined) throw new SyntaxError(`malformed JSON: duplicate key ${quote(scanner.duplicate)}; keep one`);
    if (!isJson) parseJson(text); // which throws, and says why
    if (whole?.fault) failure = { error: invalid(whole.fault), isFinal: false };
  }

  return {
    write(delta) {
      try {
        if (!failure?.isFinal) {
          text += delta;
          read(delta);
        }
      } catch (error) {
        failure = { error: failure?.error ?? error, isFinal: true };
      }
      if (failure) throw failure.error;
    },
    partial() {
      if (!failure) fill();
      return shown as SoFar<T> | undefined;
    },
    close() {
      if (failure?.isFinal) throw failure.error;
      try {
        return parse(text);
      } catch (error) {
        throw failure && isCutOff(error) ? failure.error : error;
      }
    },
  };
}

function invalid({ node, member, keyword, location, demand, got }: Refutation): ValidationError {
  const pointer = node.pointer() + (member === undefined ? "" : `/${escapeToken(member)}`);
  return new ValidationError([{ pointer, keyword, schemaLocation: location, message: got === undefined ? demand : `${demand}; got ${got}` }]);
}

/** Returns the task that makes the value of a node, and hands it over whenever there is more to show. */
function filling(node: Growing, open: Map<Growing, Watch>, store: (value: JsonValue) => void): Task {
  const watch = open.get(node);
  return later(() => {
    if (node.kind & (ARRAY | OBJECT)) return node.complete || !watch?.isUndecided() ? container() : undefined;
    const mayGrow = node.kind === STRING && !watch?.isListed();
    if (!node.complete && !mayGrow) return undefined;
    return () => {
      store(scalarOf(node));
      return node.complete;
    };
  });

  function container(): Task {
    if (node.kind === ARRAY) {
      const items: JsonValue[] = [];
      store(items);
      return eachChild(node, (item) => filling(item, open, (value) => (items[item.position] = value)));
    }
    const members: Record<string, JsonValue> = {};
    store(members);
    return eachChild(node, (member) => {
      // An assignment to __proto__ would set the prototype.
      const define = (value: JsonValue): unknown => Object.defineProperty(members, member.key, { value, enumerable: true, writable: true, configurable: true });
      return filling(member, open, member.key === "__proto__" ? define : (value) => (members[member.key] = value));
    });
  }
}
