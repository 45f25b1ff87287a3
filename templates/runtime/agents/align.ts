import { ARRAY, OBJECT } from "../engine/kinds.js";
import type { Step } from "../replies/plan.js";
import { containerOf, type Draft, type Entry } from "./fixes.js";
import { renamed } from "./mender.js";
import { respellings, spellingsOf } from "./spelling.js";

/** Respells the names in a reply to a TForOpenAI or its like, since its plan finds members by their names. */
export function aligned(draft: Draft, plan: Step[], position: number | undefined): Draft {
  const step = plan[(position ?? 0) - 1];
  const follows = (entry: Entry, next: number | undefined): Entry => ({ ...entry, draft: aligned(entry.draft, plan, next) });
  if (step && draft.kind === ARRAY) {
    const item = (entry: Entry): Entry => (step.entries ? { ...entry, draft: inside(entry.draft, step.entries.value) } : follows(entry, step.items));
    return containerOf(ARRAY, draft.entries.map(item), draft.fixes);
  }
  if (!step?.objects || draft.kind !== OBJECT) return draft;
  const members = step.objects.flatMap((shape) => shape.members);
  const spellings = spellingsOf(members.map(({ name }) => name));
  const entries = renamed(draft, ({ key }) => respellings(spellings, key)).map((entry) => {
    const [member, ...namesakes] = members.filter(({ name }) => name === entry.key);
    if (!member || namesakes.some((other) => other.step !== member.step)) return entry;
    return member.absent === "empty" ? { ...entry, draft: inside(entry.draft, member.step) } : follows(entry, member.step);
  });
  return containerOf(OBJECT, entries, draft.fixes);

  /** Aligns what a list of one, or an entry of a map, holds. */
  function inside(holder: Draft, next: number | undefined): Draft {
    return holder.entries.length === 0 ? holder : containerOf(holder.kind, holder.entries.map((entry) => follows(entry, next)), holder.fixes);
  }
}
