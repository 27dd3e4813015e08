// A reply comes from the cheapest source that has it. The opening example's are recorded. The starter is a small
// build of the engine, for any other first result. The full engine is fast, knows every request, and is fetched
// once a result is on the screen.
import { assetUrl, compileAsset } from "./assets.ts";
import { isKept, keepSite } from "./offline.ts";
import { type Message, recordedReply } from "./opening.ts";

type Build = "starter" | "engine";

const FETCH_DELAY_MS = 500;

// Each is compiled once and shared, so that a new worker starts at once and keeps the optimised code.
const modules = new Map<Build, Promise<WebAssembly.Module>>();
let hasEngine = false;

/** To be awaited before the first worker starts. */
export async function lookForKeptEngine(): Promise<void> {
  hasEngine = await isKept("engine-wasm");
}

function compile(build: Build): Promise<WebAssembly.Module> {
  const known = modules.get(build);
  if (known) return known;
  // On a slow line, the full engine would hold up a starter that is on its way.
  const module = Promise.allSettled([modules.get("starter")]).then(() => compileAsset(`${build}-wasm`));
  modules.set(build, module);
  module.then(
    () => {
      if (build !== "engine") return;
      hasEngine = true;
      keepSite();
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

/** Its Web Worker starts with the first message that has no recorded reply. */
export class EngineWorker {
  private running?: { build: Build; worker: Worker; started: Promise<void> };
  private input: unknown;
  private hasReplied = false;
  private isEnded = false;

  constructor(
    private readonly needsEngine: boolean,
    private readonly receive: (message: unknown) => void,
    private readonly fail: (why: string) => void,
  ) {}

  /** Whether the full engine is needed, or is at hand while the starter is at work. */
  isOutgrown(needsEngine: boolean): boolean {
    return this.running ? !suffices(this.running.build, needsEngine) : needsEngine;
  }

  send(message: Message): void {
    if (this.running) {
      const { worker, started } = this.running;
      started.then(() => worker.postMessage(message));
      return;
    }
    this.input = message.input ?? this.input;
    const whole = { ...message, input: this.input };
    const reply = recordedReply(whole);
    if (reply) {
      queueMicrotask(() => this.deliver(reply, "recording"));
    } else {
      this.start(suffices("starter", this.needsEngine) ? "starter" : "engine");
      this.send(whole);
    }
  }

  end(): void {
    this.isEnded = true;
    this.running?.worker.terminate();
  }

  private start(build: Build): void {
    const fail = (why: string): void => {
      if (!this.isEnded) this.fail(why);
    };
    const worker = new Worker(assetUrl(`${build}-script`));
    worker.onmessage = (event) => this.deliver(event.data, build);
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message ?? "its script did not load");
    };
    const started = compile(build).then(
      (module) => worker.postMessage(module),
      (error: unknown) => fail(`it could not be fetched: ${error}`),
    );
    this.running = { build, worker, started };
  }

  private deliver(message: unknown, source: Build | "recording"): void {
    if (this.isEnded) return;
    if (!this.hasReplied) setTimeout(compile, FETCH_DELAY_MS, "engine");
    this.hasReplied = true;
    const { dataset } = document.documentElement;
    if (dataset.answeredBy !== source) dataset.answeredBy = source;
    this.receive(message);
  }
}
