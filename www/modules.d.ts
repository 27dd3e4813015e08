// wasm-bindgen writes these two during the build; scripts/bundle.js tells esbuild where.
declare module "app-glue" {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<void>;
}

declare module "worker-glue" {
  export function initSync(options: { module: WebAssembly.Module }): void;
}

declare module "*.css";
