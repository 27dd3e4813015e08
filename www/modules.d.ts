// wasm-bindgen writes one for each binary during the build; scripts/bundle.js tells esbuild where.
declare module "*-glue" {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<void>;
  export function initSync(options: { module: WebAssembly.Module }): void;
}

declare module "*.css";
