// wasm-bindgen writes these two from src/bin/npm.rs; scripts/pack.js tells esbuild where.
declare module "npm-glue" {
  export function initSync(options: { module: Uint8Array }): void;
  export function check(source: unknown, settings: unknown): unknown;
  export function rewrite(source: unknown, settings: unknown): unknown;
  export function run(source: unknown, settings: unknown, options: unknown): unknown;
  export function grade(answer: unknown, rubric: unknown): unknown;
}

declare module "npm-wasm" {
  const bytes: Uint8Array;
  export default bytes;
}
