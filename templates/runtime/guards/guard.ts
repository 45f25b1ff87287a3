// What the generated checks call.

export { isMultipleOf } from "../base/decimal.js";
export { equal, firstRepeatedKey, groupsOf, isUnique, isUniqueBy, setOf } from "../base/equal.js";
export {
  has,
  hasKind,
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
  proto,
  throughout,
  type Members,
} from "../base/json.js";
export { once, onceAt, run } from "./memo.js";
export { fits } from "../base/size.js";
export { maxLength, minLength } from "../base/text.js";
