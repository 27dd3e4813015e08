// Runs the engine on the opening example, so that the page can show that result before it has an engine.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const EXAMPLE = "www/examples/first-relocate.ll";

/** Gives what www/opening.ts reads: each message, and the worker's reply to it. */
export async function recordOpening({ glue, wasm }) {
  const { initSync, openingMessages } = await import(pathToFileURL(glue));
  // The engine takes this process for its Web Worker.
  let reply;
  globalThis.postMessage = (message) => {
    if (message.Panic) console.error(message.Panic);
    reply = message;
  };
  initSync({ module: readFileSync(wasm) });
  return openingMessages(readFileSync(EXAMPLE, "utf8")).map((message) => {
    globalThis.onmessage({ data: message });
    return { message, reply };
  });
}
