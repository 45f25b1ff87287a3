// The string formats that involve internationalized domain names (IDNA2008).

import { isHostname, isLocalPart, isMailDomain } from "./format.js";
import { bidiRule, isULabel } from "./idn-label.js";
import { decodePunycode, encodePunycode } from "./idn-punycode.js";
import { normalize } from "./idn-unicode.js";

const nonAscii = /[\x80-\uffff]/;

/** A host name of RFC 1123 whose "xn--" labels are valid A-labels. */
export function isAsciiHostname(s: string): boolean {
  return isHostname(s) && (!s.includes("--") || isName(s, false));
}

/** A host name whose labels may be U-labels (RFC 5890 section 2.3.2.3). */
export function isIdnHostname(s: string): boolean {
  if (!nonAscii.test(s)) return isAsciiHostname(s);
  // The other full stops are those of RFC 3490 section 3.1.
  return s.length <= 2 * 253 && isName(s.replace(/[\u3002\uff0e\uff61]/g, "."), false);
}

/** A Mailbox of RFC 6531 section 3.3. */
export function isIdnEmail(s: string): boolean {
  const at = s.lastIndexOf("@");
  // A lone surrogate has no UTF-8 form.
  if (s.length > 254 || at < 0 || /[\ud800-\udfff]/u.test(s)) return false;
  const local = s.slice(0, at);
  // A backslash quotes only ASCII.
  if (/\\[\x80-\uffff]/.test(local.replaceAll("\\\\", ""))) return false;
  const domain = s.slice(at + 1);
  return (
    letterPerByte(s).length <= 254 && isLocalPart(letterPerByte(local)) && (isMailDomain(domain) || isName(domain, true))
  );
}

/** Replaces what is beyond ASCII by a letter for each of its bytes in UTF-8, which the limits count. */
function letterPerByte(s: string): string {
  return s.replace(/[\x80-\u07ff\ud800-\udfff]/g, "aa").replace(/[\u0800-\uffff]/g, "aaa");
}

/**
 * Checks each label, then the rules on a whole name: its length in ASCII and the Bidi rule. With
 * `lookup`, labels are first brought to NFC and lower-case ASCII, as a mail system does before it
 * asks the DNS (RFC 5891 section 5.2).
 */
function isName(name: string, lookup: boolean): boolean {
  let length = -1;
  let anyRightToLeft = false;
  let allOrdered = true;
  for (const text of name.split(".")) {
    const label = nonAscii.test(text) ? readULabel(text, lookup) : readAsciiLabel(text);
    if (label === undefined) return false;
    length += label.asciiLength + 1;
    const { rightToLeft, ordered } = bidiRule(label.codePoints);
    anyRightToLeft ||= rightToLeft;
    allOrdered &&= ordered;
  }
  return length <= 253 && (allOrdered || !anyRightToLeft);
}

interface Label {
  codePoints: number[];
  asciiLength: number;
}

function readAsciiLabel(text: string): Label | undefined {
  if (!isHostname(text)) return undefined;
  const lower = text.toLowerCase();
  if (!lower.startsWith("xn--")) return { codePoints: codePointsOf(lower), asciiLength: text.length };
  const code = lower.slice(4);
  const codePoints = decodePunycode(code);
  // RFC 5891 section 5.3: only the spelling that the encoder gives is an A-label.
  if (codePoints === undefined || !isULabel(codePoints) || encodePunycode(codePoints) !== code) return undefined;
  return { codePoints, asciiLength: text.length };
}

function readULabel(text: string, lookup: boolean): Label | undefined {
  const codePoints = lookup
    ? normalize(codePointsOf(text.replace(/[A-Z]/g, (letter) => letter.toLowerCase())))
    : codePointsOf(text);
  if (codePoints.length > 63 || !isULabel(codePoints)) return undefined;
  const asciiLength = "xn--".length + encodePunycode(codePoints).length;
  return asciiLength <= 63 ? { codePoints, asciiLength } : undefined;
}

function codePointsOf(text: string): number[] {
  return Array.from(text, (character) => character.codePointAt(0) ?? 0);
}
