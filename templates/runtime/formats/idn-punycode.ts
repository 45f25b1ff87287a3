// Punycode (RFC 3492) for labels of at most 63 characters. The parameters are those of section 5.

const digits = "abcdefghijklmnopqrstuvwxyz0123456789";
const base = 36;
const tMin = 1;
const tMax = 26;
const skew = 38;
const damp = 700;
const initialBias = 72;
const initialN = 0x80;
/** Exceeds any delta in a label, and keeps the arithmetic exact. */
const maxDelta = 0x8000000;

/** Follows section 6.2, for lower-case letters, digits and hyphens. */
export function decodePunycode(code: string): number[] | undefined {
  const basic = Math.max(code.lastIndexOf("-"), 0);
  const label = Array.from(code.slice(0, basic), (character) => character.charCodeAt(0));
  let n = initialN;
  let i = 0;
  let bias = initialBias;
  for (let at = basic > 0 ? basic + 1 : 0; at < code.length; ) {
    let delta = 0;
    for (let weight = 1, k = base; ; k += base) {
      const digit = digits.indexOf(code[at++] ?? "-");
      delta += digit * weight;
      if (digit < 0 || delta > maxDelta) return undefined;
      const t = threshold(k, bias);
      if (digit < t) break;
      weight *= base - t;
    }
    const size = label.length + 1;
    bias = adapt(delta, size, label.length === basic);
    n += Math.floor((i + delta) / size);
    i = (i + delta) % size;
    if (n > 0x10ffff) return undefined;
    label.splice(i++, 0, n);
  }
  return label;
}

/** Follows section 6.3. */
export function encodePunycode(label: readonly number[]): string {
  let code = String.fromCharCode(...label.filter((c) => c < initialN));
  const basic = code.length;
  if (basic > 0) code += "-";
  let n = initialN;
  let delta = 0;
  let bias = initialBias;
  for (let done = basic; done < label.length; n++, delta++) {
    const next = Math.min(...label.filter((c) => c >= n));
    delta += (next - n) * (done + 1);
    n = next;
    for (const c of label) {
      if (c < n) {
        delta++;
      } else if (c === n) {
        code += encodeDelta(delta, bias);
        bias = adapt(delta, done + 1, done === basic);
        delta = 0;
        done++;
      }
    }
  }
  return code;
}

function encodeDelta(delta: number, bias: number): string {
  let code = "";
  for (let rest = delta, k = base; ; k += base) {
    const t = threshold(k, bias);
    if (rest < t) return code + digits.charAt(rest);
    code += digits.charAt(t + ((rest - t) % (base - t)));
    rest = Math.floor((rest - t) / (base - t));
  }
}

function threshold(k: number, bias: number): number {
  return Math.min(Math.max(k - bias, tMin), tMax);
}

function adapt(delta: number, size: number, first: boolean): number {
  let scaled = Math.floor(delta / (first ? damp : 2));
  scaled += Math.floor(scaled / size);
  let k = 0;
  for (; scaled > ((base - tMin) * tMax) / 2; k += base) scaled = Math.floor(scaled / (base - tMin));
  return k + Math.floor(((base - tMin + 1) * scaled) / (scaled + skew));
}
