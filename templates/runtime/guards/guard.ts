// What the generated checks call.

export { isMultipleOf } from "../base/decimal.js";
export { equal, groupsOf, isUnique, setOf } from "../base/equal.js";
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
} from "../base/json.js";
export { once, run } from "./memo.js";
export { fits } from "../base/size.js";
export { maxLength, minLength } from "../base/text.js";
