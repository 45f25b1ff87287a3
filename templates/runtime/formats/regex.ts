const MAX_NESTING = 1000;

/** Where an unfinished group, and its current alternative, start. */
interface OpenGroup {
  start: number;
  alternative: number;
}

/**
 * Tells whether text is an ES2025 pattern under the u flag. Older engines know neither modifiers nor
 * groups that share a name, so those are checked here and taken out before the engine parses it.
 */
export function isRegex(text: string): boolean {
  const open: OpenGroup[] = [{ start: 0, alternative: 0 }];
  const declared = new Map<string, number>();
  const opener = /\(\?(?:([ims]*)(?:-([ims]*))?:|<([^=!>()][^>()]*)>)/y;
  let plain = "";
  let copied = 0;
  let inClass = false;
  for (let i = 0; i < text.length; i++) {
    const c = text[i];
    if (c === "\\") i++;
    else if (c === "[" || c === "]") inClass = c === "[";
    else if (inClass) continue;
    else if (c === "|") open.at(-1)!.alternative = i + 1;
    else if (c === ")" && open.length > 1) open.pop();
    else if (c === "(") {
      opener.lastIndex = i;
      const [whole = "", on, off, written] = opener.exec(text) ?? [];
      let replacement = whole;
      if (on !== undefined) {
        const flags = on + (off ?? "");
        if (new Set(flags).size < flags.length || (flags === "" && off === "")) return false;
        replacement = "(?:";
      } else if (written !== undefined) {
        const name = unescapeName(written);
        const last = declared.get(name);
        if (last !== undefined) {
          if (!open.some((group) => group.start <= last && last < group.alternative) || !parses(`${whole})`)) return false;
          replacement = "(";
        }
        declared.set(name, i);
      }
      plain += text.slice(copied, i) + replacement;
      copied = i + whole.length;
      if (open.push({ start: i + 1, alternative: i + 1 }) > MAX_NESTING + 1) return false;
    }
  }
  return parses(plain + text.slice(copied));
}

function unescapeName(name: string): string {
  return name.replace(/\\u(?:\{([\da-f]+)\}|([\da-f]{4}))/gi, (_, long?: string, short?: string) =>
    String.fromCodePoint(Math.min(parseInt(long ?? short!, 16), 0x10ffff)),
  );
}

/** Only parses: the pattern is never run. */
function parses(pattern: string): boolean {
  try {
    return new RegExp(pattern, "u").unicode;
  } catch {
    return false;
  }
}
