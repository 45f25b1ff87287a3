// The string formats that need no Unicode tables.
//
// Every expression here takes linear time. Where the input has no length limit, only single
// character classes are repeated, because a repeated group costs the engine stack for each turn.

const date = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])$/;
const time = /^(?:[01]\d|2[0-3]):[0-5]\d:(?:[0-5]\d|60)(?:\.\d+)?(?:[Zz]|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;
const dateTime =
  /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])[Tt](?:[01]\d|2[0-3]):[0-5]\d:(?:[0-5]\d|60)(?:\.\d+)?(?:[Zz]|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;

function twoDigits(s: string, i: number): number {
  return (s.charCodeAt(i) - 48) * 10 + s.charCodeAt(i + 1) - 48;
}

function dayExists(s: string): boolean {
  const day = twoDigits(s, 8);
  if (day <= 28) return true;
  const month = twoDigits(s, 5);
  // In a year that ends in 00, the century decides.
  if (month === 2) return day === 29 && (twoDigits(s, 2) || twoDigits(s, 0)) % 4 === 0;
  return day <= 30 || (month !== 4 && month !== 6 && month !== 9 && month !== 11);
}

/** Second 60 exists only at 23:59 UTC. The time starts at `i`. */
function secondExists(s: string, i: number): boolean {
  if (s[i + 6] !== "6") return true;
  const minutes = (at: number): number => twoDigits(s, at) * 60 + twoDigits(s, at + 3);
  const east = /z$/i.test(s) ? 0 : minutes(s.length - 5) * (s.at(-6) === "-" ? -1 : 1);
  return (minutes(i) - east + 1440) % 1440 === 1439;
}

/** A date-time of RFC 3339 section 5.6. */
export function isDateTime(s: string): boolean {
  return dateTime.test(s) && dayExists(s) && secondExists(s, 11);
}

/** A full-date of RFC 3339 that the Gregorian calendar has. */
export function isDate(s: string): boolean {
  return date.test(s) && dayExists(s);
}

/** A full-time of RFC 3339. */
export function isTime(s: string): boolean {
  return time.test(s) && secondExists(s, 0);
}

const duration =
  /^P(?!$)(?:\d+W|(?:\d+(?:Y(?:\d+M(?:\d+D)?)?|M(?:\d+D)?|D))?(?:T\d+(?:H(?:\d+M(?:\d+S)?)?|M(?:\d+S)?|S))?)$/;

/** A duration of RFC 3339 appendix A, in upper case as ISO 8601 has it. */
export function isDuration(s: string): boolean {
  return duration.test(s);
}

const hostname = /^(?!-)[A-Za-z\d-]{1,63}(?:\.(?!-)[A-Za-z\d-]{1,63})*$/;

/** A host name of RFC 1123 section 2.1, with no trailing dot. */
export function isHostname(s: string): boolean {
  return s.length <= 253 && hostname.test(s) && !/-(?:\.|$)/.test(s);
}

const ipv4 = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)$/;

/** A dotted quad. Leading zeros are refused, since some read them as octal. */
export function isIpv4(s: string): boolean {
  return ipv4.test(s);
}

const hexGroups = /^(?:[\da-f]{1,4}(?::[\da-f]{1,4})*)?$/i;

/** An address of RFC 4291 section 2.2, with no zone or prefix length. */
export function isIpv6(s: string): boolean {
  if (s.length > 45) return false;
  const last = s.lastIndexOf(":") + 1;
  const halves = (isIpv4(s.slice(last)) ? s.slice(0, last) + "0:0" : s).split("::");
  let groups = 0;
  for (const half of halves) {
    if (!hexGroups.test(half)) return false;
    if (half !== "") groups += half.split(":").length;
  }
  return halves.length === 1 ? groups === 8 : halves.length === 2 && groups < 8;
}

const plainEmail =
  /^[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*@[A-Za-z\d]+(?:(?:\.|-+)[A-Za-z\d]+)*$/;
const localPart = /^(?:[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*|"(?:[ !#-[\]-~]|\\[ -~])*")$/;
const addressLiteral = /^\[(?:ipv6:(.*)|(?:(?:25[0-5]|2[0-4]\d|[01]?\d?\d)(?:\.(?!\])|(?=\]))){4})\]$/i;

/** A Mailbox of RFC 5321 section 4.1.2, within the limits of section 4.5.3.1. */
export function isEmail(s: string): boolean {
  // An address this short cannot break the limit on any of its parts.
  if (s.length <= 65 && plainEmail.test(s)) return true;
  const at = s.lastIndexOf("@");
  return s.length <= 254 && at > 0 && isLocalPart(s.slice(0, at)) && isMailDomain(s.slice(at + 1));
}

/** What stands before the "@" of a mailbox. */
export function isLocalPart(s: string): boolean {
  return s.length <= 64 && localPart.test(s);
}

/** A host name or an address literal of RFC 5321 section 4.1.3. */
export function isMailDomain(s: string): boolean {
  const literal = addressLiteral.exec(s);
  return literal ? literal[1] === undefined || isIpv6(literal[1]) : isHostname(s);
}

/** The usual URI, in one pass: no user or IP literal, and escapes only in the path and query. */
const plainUri =
  /^[a-z][a-z\d+.-]*:(?:\/\/[\w.-]*(?::\d*)?(?![^/?#])|(?!\/\/))[\w!$&-/:;=?@~]*(?:%[\dA-Fa-f]{2}[\w!$&-/:;=?@~]*)*(?:#[\w!$&-/:;=?@~]*)?$/;
const scheme = /^[a-z][a-z\d+.-]*:/i;
/** All that follows the scheme. The group is the inside of an IP literal. */
const afterScheme =
  /^(?:\/\/(?:[\w!$-.:;=~]*@)?(?:\[([\w!$&-.:;=~]+)\]|[\w!$-.;=~]*)(?::\d*)?(?![^/?#])|(?!\/\/))[\w!$-/:;=?@~]*(?:#[\w!$-/:;=?@~]*)?$/;
const brokenEscape = /%(?![\da-f]{2})/i;

function isAfterScheme(s: string): boolean {
  const match = afterScheme.exec(s);
  if (match === null || brokenEscape.test(s)) return false;
  const literal = match[1];
  return literal === undefined || /^v[\da-f]+\../i.test(literal) || isIpv6(literal);
}

/** A URI of RFC 3986, which has a scheme. */
export function isUri(s: string): boolean {
  if (s.length <= 4096 && plainUri.test(s)) return true;
  return scheme.test(s) && isAfterScheme(s.slice(s.indexOf(":") + 1));
}

/** A URI or a relative reference of RFC 3986. */
export function isUriReference(s: string): boolean {
  // A colon in the first segment can only be the end of a scheme.
  return /^[^:/?#]*:/.test(s) ? isUri(s) : isAfterScheme(s);
}

/** What is neither ASCII, ucschar nor iprivate (RFC 3987 section 2.2). */
const outsideIri =
  /[\x80-\x9f\ud800-\udfff\ufff0-\uffff\u{e0000}-\u{e0fff}\p{Noncharacter_Code_Point}]/u;
const privateUse = /[\ue000-\uf8ff\udb80-\udbff]/;

/** Maps to a URI as RFC 3987 section 3.1 does, but with one escape for any run beyond ASCII. */
function escapeNonAscii(s: string): string {
  return s.replace(/[\x80-\uffff]+/g, "%80");
}

function hasIriCharacters(s: string): boolean {
  // Private use is allowed in the query alone.
  return !outsideIri.test(s) && !(privateUse.test(s) && privateUse.test(s.replace(/^([^?#]*)\?[^#]*/, "$1")));
}

/** An IRI of RFC 3987, which has a scheme. */
export function isIri(s: string): boolean {
  return hasIriCharacters(s) && isUri(escapeNonAscii(s));
}

/** An IRI or a relative reference of RFC 3987. */
export function isIriReference(s: string): boolean {
  return hasIriCharacters(s) && isUriReference(escapeNonAscii(s));
}

const templateLiterals = /^[!#-;=?-[\]_a-z~\x80-\uffff]*$/;
const varspec = /^(?!\.)[\w%.]*[\w%](?:\*|:[1-9]\d{0,3})?$/;

/** A URI template of RFC 6570, at any level. */
export function isUriTemplate(s: string): boolean {
  if (outsideIri.test(s) || brokenEscape.test(s)) return false;
  // Splitting leaves literals at the even places and lists of variables at the odd ones.
  return s
    .split(/\{[+#./;?&=,!@|]?([\w%.:*][^{}]*)\}/)
    .every((part, i) =>
      i % 2 === 0 ? templateLiterals.test(part) : !part.includes("..") && part.split(",").every((v) => varspec.test(v)),
    );
}

const uuid = /^[\da-f]{8}-[\da-f]{4}-[\da-f]{4}-[\da-f]{4}-[\da-f]{12}$/i;

/** A UUID of RFC 4122 section 3, of any version and variant. */
export function isUuid(s: string): boolean {
  return uuid.test(s);
}

const brokenTilde = /~(?![01])/;

/** A JSON Pointer of RFC 6901 section 5. */
export function isJsonPointer(s: string): boolean {
  return s === "" || (s[0] === "/" && !brokenTilde.test(s));
}

/** A Relative JSON Pointer as drafts 7 and 2019-09 have it. */
export function isRelativeJsonPointer(s: string): boolean {
  return /^(?:0|[1-9]\d*)(?:\/|#?$)/.test(s) && !brokenTilde.test(s);
}

/** A Relative JSON Pointer with the index shift of draft 2020-12, as in "0-1". */
export function isRelativeJsonPointer2020(s: string): boolean {
  return isRelativeJsonPointer(s.replace(/^(?:0|[1-9]\d*)[+-]/, ""));
}

const base64 = /^[A-Za-z\d+/]*(?:[AEIMQUYcgkosw048]=|[AQgw]==)?$/;

/** Base64 of RFC 4648 section 4: with its padding, no line breaks, and zeros in the bits that are left over. */
export function isBase64(s: string): boolean {
  return s.length % 4 === 0 && base64.test(s);
}
