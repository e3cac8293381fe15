// `import` gets the same objects as `require`, so that `instanceof PagelensError` holds in a program that mixes both.

export * from "./index.js";
export { default } from "./index.js";
