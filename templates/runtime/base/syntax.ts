import { codePoints, spell } from "./text.js";

/** Is JSON.parse, but its SyntaxError has a line and a column, and the same words in every engine. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    if (!(cause instanceof SyntaxError) || typeof text !== "string") throw cause;
    const [offset, problem] = diagnose(text);
    const lines = text.slice(0, offset).split("\n");
    const line = lines.length;
    const column = codePoints(lines.pop() ?? "") + 1;
    throw Object.assign(new SyntaxError(`malformed JSON at line ${line}, column ${column}: ${problem}`), { line, column });
  }
}

const endOfInput = "unexpected end of input";

/** Tells whether parseJson has thrown because its text ended too soon. */
export function isCutOff(error: unknown): boolean {
  return error instanceof SyntaxError && error.message.includes(`: ${endOfInput};`) && "line" in error;
}

type Problem = [offset: number, words: string];

/** Finds the first fault of a text that is not JSON. */
function diagnose(text: string): Problem {
  let i = 0;
  const take = (token: RegExp): boolean => {
    token.lastIndex = i;
    if (!token.test(text)) return false;
    i = token.lastIndex;
    return true;
  };
  const peek = (): string | undefined => {
    take(/[ \t\r\n]*/y);
    return text[i];
  };
  const string = (): Problem | undefined => {
    for (i++; take(/[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}/y); );
    if (take(/"/y)) return undefined;
    if (take(/(\\(u[\da-fA-F]{0,3})?)?$/y)) return unexpected(text, i, "the rest of a string");
    if (text[i] === "\\") return [i, "invalid escape; write a backslash as \\\\"];
    return [i, `a string holds a raw control character; write it as ${spell(text[i]).slice(1, -1)}, or close the string`];
  };

  const closers: string[] = [];
  for (;;) {
    if (closers.at(-1) === "}") {
      const problem = peek() === '"' ? string() : unexpected(text, i, "a member name in double quotes");
      if (problem) return problem;
      if (peek() !== ":") return unexpected(text, i, "':'");
      i++;
    }
    const first = peek();
    if (first === "{" || first === "[") {
      i++;
      closers.push(first === "{" ? "}" : "]");
      if (peek() !== closers.at(-1)) continue;
    } else if (first === '"') {
      const problem = string();
      if (problem) return problem;
    } else if (take(/-?0\d/y)) {
      return [i - 2, "a number has a leading zero; remove it"];
    } else if (take(/(t(ru?)?|f(a(ls?)?)?|n(ul?)?|-|-?\d+(\.|(\.\d+)?[eE][+-]?))$/y)) {
      return unexpected(text, i, "the rest of a value");
    } else if (!take(/true|false|null|-?\d+(\.\d+)?([eE][+-]?\d+)?/y)) {
      return unexpected(text, i, "a value");
    }
    for (; closers.length > 0 && peek() === closers.at(-1); i++) closers.pop();
    const closer = closers.at(-1);
    if (peek() !== "," || !closer) return unexpected(text, i, closer ? `',' or '${closer}'` : "the end of the document");
    const comma = i++;
    if (peek() === closer) return [comma, "JSON has no trailing commas; remove this one"];
  }
}

/** Explains why the text at an offset is not what was wanted, naming the usual causes. */
function unexpected(text: string, i: number, wanted: string): Problem {
  const rest = text.slice(i, i + 9);
  const [found] = rest;
  if (found === undefined) return [i, `${endOfInput}; expected ${wanted}`];
  if (/^(\/[/*]|#)/.test(rest)) return [i, "JSON has no comments; remove this one"];
  if (i === 0 && found === "\ufeff") return [i, "JSON has no byte-order mark; remove it"];
  if ("'“".includes(found)) return [i, `strings take plain double quotes ("); expected ${wanted}`];
  if (/^(NaN|-?Infinity)/.test(rest)) return [i, "JSON has no NaN or Infinity"];
  return [i, `unexpected '${spell(found).slice(1, -1)}'; expected ${wanted}`];
}
