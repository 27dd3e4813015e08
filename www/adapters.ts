// All that Rust may import, with `#[wasm_bindgen(raw_module = "adapters")]`.
export { Editors } from "./editor/editors.ts";
export { showListing } from "./editor/listing.ts";
export { copyText, download, readBytes, readFiles, readText } from "./files.ts";
export { fetchLessons } from "./lessons.ts";
export { watchSize } from "./size.ts";
export { sniff, watchPastes } from "./sniffing.ts";
export { EngineWorker } from "./workers.ts";
