/** Splits a number's literal into digits and the power of ten that they are multiplied by. */
function decimal(literal: string): [digits: bigint, exponent: number] {
  const [mantissa = "", exponent = "0"] = literal.split(/e/i);
  const [whole = "", fraction = ""] = mantissa.split(".");
  return [BigInt(whole + fraction), Number(exponent) - fraction.length];
}

/** Checks multipleOf on the decimal that JavaScript prints, so that 0.07 is a multiple of 0.01. */
export function isMultipleOf(value: number, step: string): boolean {
  if (value === 0) return true;
  if (Number.isSafeInteger(value) && /^\d{1,15}$/.test(step)) return value % Number(step) === 0;
  const [digits, exponent] = decimal(String(value));
  const [stepDigits, stepExponent] = decimal(step);
  // More tens than either number has factors of two change nothing.
  const tens = 10n ** BigInt(Math.min(Math.abs(exponent - stepExponent), 4 * step.length + 100));
  return (exponent >= stepExponent ? (digits * tens) % stepDigits : digits % (stepDigits * tens)) === 0n;
}
