import { initSync } from "worker-glue";

// The first message is the compiled engine, whose `main` then takes over the handler.
self.onmessage = (event: MessageEvent<WebAssembly.Module>): void => {
  initSync({ module: event.data });
};
