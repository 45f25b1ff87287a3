// What the generated checks call.

export { isMultipleOf } from "./decimal.js";
export { equal, isUnique, setOf } from "./equal.js";
export {
  has,
  isArray,
  isInteger,
  isJson,
  isJsonArray,
  isJsonObject,
  isKeyed,
  isNumber,
  isObject,
  isPresent,
  isRecord,
  known,
  member,
  type Members,
} from "./json.js";
export { once, run } from "./memo.js";
export { fits } from "./size.js";
export { maxLength, minLength } from "./text.js";
