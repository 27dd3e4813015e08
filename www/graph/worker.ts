import { assetUrl } from "../assets.ts";
import type { Boxes, Layout } from "./wire.ts";

let idle: Worker | undefined;

/** `done` gets null if the layout fails. Gives a function that withdraws the request. */
export function layOut(boxes: Boxes, done: (layout: Layout | null) => void): () => void {
  const worker = idle ?? new Worker(assetUrl("layout-script"));
  let isBusy = true;
  idle = undefined;
  worker.onmessage = (event: MessageEvent<Layout>): void => {
    [isBusy, idle] = [false, worker];
    done(event.data);
  };
  worker.onerror = (): void => done(null);
  worker.postMessage(boxes);
  return () => {
    if (isBusy) worker.terminate();
  };
}
