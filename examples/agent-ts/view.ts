import type { AgentDeliverable, newStream } from "../../sdk/ts/deliverable/index.js";

/** Prints what an agent does, a line at a time. */
export class View {
  readonly #print: (line: string) => void;
  #shown = "";

  constructor(print: (line: string) => void) {
    this.#print = print;
  }

  /** Returns the text for the model. The error is for the log alone. */
  result({ text, isError, error }: { text: string; isError: boolean; error?: unknown }): string {
    if (isError) this.#print(`error: ${String(error)}`);
    this.#print(`tool: ${text}`);
    return text;
  }

  feedback(text: string): string {
    this.#print(`user: ${text}`);
    return text;
  }

  /** Shows the first artifact as it grows. */
  piece(stream: ReturnType<typeof newStream<AgentDeliverable>>, delta: string): void {
    try {
      stream.write(delta);
    } catch {
      return; // retry tells the model what is wrong, once the reply is complete
    }
    const ref = stream.partial()?.deliverables?.[0]?.ref ?? "";
    if (ref !== this.#shown) this.#print(`so far: ${JSON.stringify(ref)}`);
    this.#shown = ref;
  }
}
