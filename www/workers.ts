// The engine comes in two builds. The starter is small and gives the first result. The full one is
// fast, knows every request, and is fetched once that result is on the screen.
import { assetUrl, compileAsset } from "./assets.ts";

type Build = "starter" | "engine";

const FETCH_DELAY_MS = 500;

// Each is compiled once and shared, so that a new worker starts at once and keeps the optimised code.
const modules = new Map<Build, Promise<WebAssembly.Module>>();
let hasEngine = false;

function compile(build: Build): Promise<WebAssembly.Module> {
  const module = modules.get(build) ?? compileAsset(`${build}-wasm`);
  modules.set(build, module);
  module.then(
    () => {
      hasEngine ||= build === "engine";
    },
    // The next worker tries again.
    () => modules.delete(build),
  );
  return module;
}

/** A copy of the site may leave the starter out. */
function suffices(build: Build, needsEngine: boolean): boolean {
  return build === "engine" || (!needsEngine && !hasEngine && document.getElementById("starter-wasm") !== null);
}

export class EngineWorker {
  private readonly build: Build;
  private readonly worker: Worker;
  private readonly started: Promise<void>;

  constructor(needsEngine: boolean, receive: (message: unknown) => void, fail: (why: string) => void) {
    this.build = suffices("starter", needsEngine) ? "starter" : "engine";
    const worker = new Worker(assetUrl(`${this.build}-script`));
    this.worker = worker;
    worker.onmessage = (event) => receive(event.data);
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message ?? "its script did not load");
    };
    worker.addEventListener("message", () => setTimeout(compile, FETCH_DELAY_MS, "engine"), { once: true });
    this.started = compile(this.build).then(
      (module) => worker.postMessage(module),
      (error: unknown) => {
        if (worker.onmessage) fail(`it could not be fetched: ${error}`);
      },
    );
  }

  /** Whether it is the starter, and the full engine is needed or at hand. */
  isOutgrown(needsEngine: boolean): boolean {
    return !suffices(this.build, needsEngine);
  }

  send(message: unknown): void {
    this.started.then(() => this.worker.postMessage(message));
  }

  end(): void {
    this.worker.onmessage = null;
    this.worker.onerror = null;
    this.worker.terminate();
  }
}
