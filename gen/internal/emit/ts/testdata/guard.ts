export { isLine } from "./order/index.js";
