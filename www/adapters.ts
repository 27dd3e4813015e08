// All that Rust may import, with `#[wasm_bindgen(raw_module = "adapters")]`.
export { Editors } from "./editor/editors.ts";
export { readText } from "./files.ts";
export { fetchLessons } from "./lessons.ts";
export { EngineWorker } from "./workers.ts";
