import { isDeepStrictEqual } from "node:util";

/** Encodes a valid value with each wrapper of a module, and reads it back as a framework would. */
export function replies(module, value, faults) {
  const written = {};
  for (const wrapper of Object.values(module).filter((exported) => exported?.["~export"])) {
    const { target } = wrapper["~export"];
    try {
      written[target] = JSON.stringify(wrapper.encode(value));
    } catch (error) {
      if (error.violations?.[0].keyword === "export") continue;
      throw error;
    }
    const result = wrapper["~standard"].validate(JSON.parse(written[target]));
    // JSON.stringify writes -0 as 0.
    const isSame = isDeepStrictEqual(result, { value: JSON.parse(JSON.stringify(value)) });
    if (!isSame) faults.push(`for ${target} it is ${written[target]}, which comes back as ${JSON.stringify(result)}`);
  }
  return written;
}
