import { assetUrl, compileAsset } from "./assets.ts";

// Compiled once and shared, so that a new worker starts at once and keeps the optimised code.
let engine: WebAssembly.Module;

export async function compileEngine(): Promise<void> {
  engine = await compileAsset("engine-wasm");
}

export function startWorker(): Worker {
  const worker = new Worker(assetUrl("engine-script"));
  worker.postMessage(engine);
  return worker;
}
