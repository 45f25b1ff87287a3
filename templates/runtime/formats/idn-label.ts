// The rules of IDNA2008 for one label, given as code points.

import {
  arabicNumber,
  europeanNumber,
  greek,
  hebrew,
  japanese,
  joinsNext,
  joinsPrevious,
  left,
  mark,
  neutral,
  nonspacing,
  right,
  transparent,
} from "./idn-tables.js";
import { combiningClass, normalize, propertiesOf } from "./idn-unicode.js";

const hyphen = 0x2d;
const letterL = 0x6c;
/** The combining class of the marks after which a joiner has an effect. */
const virama = 9;

/** Applies RFC 5891 section 4.2, but for the Bidi rule, to a label that is not empty. */
export function isULabel(label: readonly number[]): boolean {
  return (
    label[0] !== hyphen &&
    label.at(-1) !== hyphen &&
    (label[2] !== hyphen || label[3] !== hyphen) &&
    !has(label[0], mark) &&
    label.every((c, i) => propertiesOf(c) !== 0 && isValidInContext(label, i)) &&
    normalize(label).join() === label.join()
  );
}

function has(c: number | undefined, flags: number): boolean {
  return (propertiesOf(c) & flags) !== 0;
}

/** Applies the rule of RFC 5892 appendix A for `label[i]`, if it has one. */
function isValidInContext(label: readonly number[], i: number): boolean {
  const before = label[i - 1];
  const after = label[i + 1];
  switch (label[i]) {
    case 0x200c: // zero width non-joiner
      return (
        combiningClass(before) === virama ||
        (has(neighbour(label, i, -1), joinsNext) && has(neighbour(label, i, 1), joinsPrevious))
      );
    case 0x200d: // zero width joiner
      return combiningClass(before) === virama;
    case 0xb7: // middle dot
      return before === letterL && after === letterL;
    case 0x375: // Greek keraia
      return has(after, greek);
    case 0x5f3: // Hebrew geresh
    case 0x5f4: // Hebrew gershayim
      return has(before, hebrew);
    case 0x30fb: // katakana middle dot
      return label.some((c) => has(c, japanese));
    default:
      // The two sets of Arabic-Indic digits must not be mixed. The Bidi rule sees to that, since one
      // is of class AN and the other EN.
      return true;
  }
}

/** The nearest character on one side that is not transparent to joining. */
function neighbour(label: readonly number[], from: number, step: number): number | undefined {
  let i = from + step;
  while (has(label[i], transparent)) i += step;
  return label[i];
}

/**
 * Whether a label has right-to-left characters, and whether it meets the six conditions of RFC 5893
 * section 2, which bind every label of a name that has such characters.
 */
export function bidiRule(label: readonly number[]): { rightToLeft: boolean; ordered: boolean } {
  const any = (flags: number): boolean => label.some((c) => has(c, flags));
  const rightToLeft = any(right | arabicNumber);
  const oneWay = has(label[0], left)
    ? !rightToLeft
    : has(label[0], right) && !any(left) && !(any(arabicNumber) && any(europeanNumber));
  const last = label.filter((c) => !has(c, nonspacing)).at(-1);
  return { rightToLeft, ordered: oneWay && !has(last, neutral) };
}
