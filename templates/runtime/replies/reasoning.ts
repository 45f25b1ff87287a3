// Takes a model's reasoning out of its reply, by the same rules as Go's sdk/envelope.

import { isAmong, space, stringEnd } from "./candidates.js";

interface Tag {
  name: string;
  closes: boolean;
  end: number;
}

/**
 * Returns a reply with a line feed in place of each <think> or <thinking> block, and undefined if it
 * ends inside one.
 *
 * Some chat templates put the opening tag into the prompt, so a closing tag that has no partner makes
 * reasoning of all that came before it.
 *
 * Outside reasoning, skip gives the position after whatever starts at i and is not to be searched.
 */
export function withoutReasoning(reply: string, skip = (_: string, i: number): number => i + 1): string | undefined {
  let kept = "";
  let from = 0; // where the text starts that is yet to be kept
  let open: string | undefined; // the name of the tag that began the block at hand
  for (let i = 0; i < reply.length; ) {
    const tag = tagAt(reply, i);
    if (!tag) {
      if (reply[i] === '"') i = skipQuotation(reply, i);
      else i = open ? i + 1 : skip(reply, i);
      continue;
    }
    if (!open && tag.closes) {
      kept = "";
      from = tag.end;
    } else if (!open) {
      kept += `${reply.slice(from, i)}\n`;
      open = tag.name;
    } else if (open === tag.name && tag.closes) {
      open = undefined;
      from = tag.end;
    }
    i = tag.end;
  }
  return open ? undefined : kept + reply.slice(from);
}

function tagAt(s: string, i: number): Tag | undefined {
  if (s[i] !== "<") return undefined;
  const pattern = /<(\/?)(think(?:ing)?)(?:[ \t][^<>\n]*)?>/iy;
  pattern.lastIndex = i;
  const [, slash, name] = pattern.exec(s) ?? [];
  if (name === undefined) return undefined;
  const end = pattern.lastIndex;
  const isInlineCode = s[i - 1] === "`" && s[i - 2] !== "`" && s[end] === "`";
  return isInlineCode ? undefined : { name: name.toLowerCase(), closes: slash === "/", end };
}

/**
 * Returns the position after the string that starts at i, or i + 1 if the quote is a stray one, as in
 * `a 5" nail` or in a draft that breaks off. A string keeps to one line, and touches no word on either side.
 */
function skipQuotation(s: string, i: number): number {
  if (i > 0 && !isAmong(s[i - 1], `${space}{[,:(>\``)) return i + 1;
  const end = stringEnd(s, i);
  const endsCleanly = end === s.length || isAmong(s[end], `${space}}],:)<\`.;!?`);
  return endsCleanly && !s.slice(i, end).includes("\n") ? end : i + 1;
}
