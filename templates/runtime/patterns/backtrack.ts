import { boundsUpTo, inSet, unpack, type Matcher } from "./bounds.js";
import { LimitError } from "../base/errors.js";
import { AGAIN, ASSERT, CAPTURE, CLEAR, ENTER, JUMP, LOOK, LOOP, MATCH, READ, SAVE, SPLIT, holds } from "./program.js";

// The same budget as in Go, spent in the same way, so that both give up on the same texts.
const BASE_STEPS = 2_000_000;
const STEPS_PER_CHARACTER = 250;
const BASE_ENTRIES = 1_000_000;
const ENTRIES_PER_CHARACTER = 16;

/**
 * Runs any program as ECMA-262 describes, and throws LimitError past its budget. `packedCased` and
 * `packedFolded` give the least case of each character, for a backreference under (?i:).
 */
export function backtrackMatcher(
  code: readonly number[],
  packedSets: readonly string[],
  anchored: boolean,
  units: boolean,
  packedCased = "",
  packedFolded = "",
): Matcher {
  const sets = packedSets.map(unpack);
  const cased = unpack(packedCased);
  const folded = unpack(packedFolded);
  let registerCount = 0;
  for (let i = 0; i < code.length; i += 4) {
    if (code[i] === ENTER || code[i] === SAVE || code[i] === CAPTURE) registerCount = Math.max(registerCount, code[i + 1]! + 2);
    if (code[i] === CLEAR) registerCount = Math.max(registerCount, code[i + 2]!);
  }
  const registers = new Int32Array(registerCount);
  const small = new Int32Array(256);

  // The state of the search in progress. The stack holds pairs: a path not yet tried, or the
  // complement of a register and its old value.
  let text = small;
  let stack = new Int32Array(256);
  let length = 0;
  let top = 0;
  let steps = 0;

  const at = (pos: number): number => (pos >= 0 && pos < length ? text[pos]! : -1);

  function fold(c: number): number {
    const i = boundsUpTo(cased, c) - 1;
    return cased[i] === c ? folded[i]! : c;
  }

  function push(pc: number, value: number): void {
    if (top === stack.length) {
      const old = stack;
      (stack = new Int32Array(2 * top)).set(old);
    }
    stack[top++] = pc;
    stack[top++] = value;
  }

  function set(register: number, value: number): void {
    if (registers[register] === value) return;
    push(~register, registers[register]!);
    registers[register] = value;
  }

  /** Lookaround is never backtracked into, so it keeps only the entries that restore registers. */
  function look(pc: number, pos: number): boolean {
    const base = top;
    if (!run(pc, pos)) return false;
    const end = top;
    steps -= (end - base) / 2;
    top = base;
    for (let i = base; i < end; i += 2) {
      if (stack[i]! < 0) push(stack[i]!, stack[i + 1]!);
    }
    return true;
  }

  /** Returns the position after the captured text, or -1. */
  function readCapture(register: number, direction: number, anyCase: boolean, pos: number): number {
    const from = registers[register]!;
    const to = registers[register + 1]!;
    if (from < 0 || to < 0) return pos;
    const end = pos + (to - from) * direction;
    if (end < 0 || end > length) return -1;
    for (let i = from, j = Math.min(pos, end); i < to; i++, j++) {
      steps--;
      if (text[i] !== text[j] && (!anyCase || fold(text[i]!) !== fold(text[j]!))) return -1;
    }
    return end;
  }

  /** Matches from pc to the next MATCH. It recurses only for lookaround. */
  function run(pc: number, pos: number): boolean {
    const base = top;
    const maxTop = 2 * (BASE_ENTRIES + ENTRIES_PER_CHARACTER * length);
    for (;;) {
      if (--steps < 0 || top > maxTop) {
        steps = -1;
        return false;
      }
      const i = 4 * pc++;
      const a = code[i + 1]!;
      const b = code[i + 2]!;
      let ok = true;
      switch (code[i]) {
        case MATCH:
          return true;
        case READ:
          ok = inSet(sets[a]!, at(pos + (b >> 1)));
          pos += b;
          break;
        case SPLIT:
          push(b, pos);
          pc = a;
          break;
        case JUMP:
          pc = a;
          break;
        case ASSERT:
          ok = holds(a, sets[b]!, at(pos - 1), at(pos));
          break;
        case ENTER:
          set(a, 0);
          break;
        case LOOP: {
          const count = registers[code[i - 3]!]!;
          const exit = code[i + 3]!;
          const lazy = code[i - 1] === 1;
          if (count < a) break;
          if (count !== b) push(lazy ? pc : exit, pos);
          if (count === b || lazy) pc = exit;
          break;
        }
        case AGAIN: {
          const counter = code[4 * a - 3]!;
          // Past the minimum, a turn must read something (22.2.2.3.1, step 2.b).
          ok = registers[counter]! < code[4 * a + 1]! || registers[counter + 1] !== pos;
          set(counter, registers[counter]! + 1);
          pc = a;
          break;
        }
        case SAVE:
          set(a, pos);
          break;
        case CLEAR:
          steps -= b - a;
          for (let register = a; register < b; register++) set(register, -1);
          break;
        case LOOK:
          ok = look(pc, pos) !== (b === 1);
          pc = a;
          break;
        case CAPTURE:
          pos = readCapture(a, b, code[i + 3] === 1, pos);
          ok = pos >= 0;
      }
      while (!ok) {
        if (top === base) return false;
        pos = stack[--top]!;
        pc = stack[--top]!;
        ok = pc >= 0;
        if (!ok) registers[~pc] = pos;
      }
    }
  }

  return {
    test(input) {
      if (input.length > small.length) text = new Int32Array(input.length);
      length = top = 0;
      for (let i = 0; i < input.length; i++) {
        if ((text[length++] = units ? input.charCodeAt(i) : input.codePointAt(i)!) > 0xffff) i++;
      }
      const budget = (steps = BASE_STEPS + STEPS_PER_CHARACTER * length);
      registers.fill(-1);
      let matched = run(0, 0);
      for (let pos = 1, last = anchored ? 0 : length; !matched && steps >= 0 && pos <= last; pos++) matched = run(0, pos);
      text = small;
      if (stack.length > 1 << 16) stack = new Int32Array(256);
      if (steps < 0) throw new LimitError("pattern steps", budget);
      return matched;
    },
  };
}
