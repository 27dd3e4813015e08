// The graph's layout, in a worker: it is fetched on first use and never holds up typing.
import { layOut } from "../graph/layout.ts";
import type { Boxes } from "../graph/wire.ts";

self.onmessage = (event: MessageEvent<Boxes>): void => self.postMessage(layOut(event.data));
