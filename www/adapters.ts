// All that Rust may import, with `#[wasm_bindgen(raw_module = "adapters")]`.
export { Editors } from "./editor/editors.ts";
export { copyText, download, readBytes, readFiles } from "./files.ts";
export { watchSize } from "./graph/size.ts";
export { saveSvg } from "./graph/svg.ts";
export { layOut } from "./graph/worker.ts";
export { fetchLessons } from "./lessons.ts";
export { EngineWorker } from "./workers.ts";
