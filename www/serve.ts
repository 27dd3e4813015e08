/** In a worker: the first message is the compiled wasm, whose `main` then takes over the handler. */
export function serve(initSync: (options: { module: WebAssembly.Module }) => void): void {
  self.onmessage = (event: MessageEvent<WebAssembly.Module>): void => {
    initSync({ module: event.data });
  };
}
