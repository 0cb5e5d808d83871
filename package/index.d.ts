// The generated declarations also cover the page's classes, which mention browser types.
/// <reference lib="dom" />
/// <reference lib="esnext.disposable" />

export { analyze, defaultOptions } from "./revtrust.js";
export type * from "./revtrust.js";
