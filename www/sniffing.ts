// Tells a log of LLVM's passes, or a stack map, from a module, before any of them enters the editor.
import { readText } from "./files.ts";

type Content = "log" | "map" | "module";

const BANNER = /^[^"\n]{0,200}\*\*\* IR Dump (?:At Start|Before|After) /gm;
const MAP_AS_TEXT = /LLVM StackMap Version:|^[ \t]*\.section[ \t]+\S{0,20}llvm_stackmaps/m;
/** How the section's name ends in an ELF or COFF file, and in a Mach-O file. */
const MAP_IN_OBJECT = ["llvm_stackmaps\0", "llvm_stackmaps__LLVM"];
const SAMPLE_BYTES = 4 << 20;

function contentOf(sample: string, isWhole: boolean): Content {
  // One dump is just a module with a banner, unless it is only the start of a long text.
  if (sample.includes("*** IR Dump ") && (sample.match(BANNER)?.length ?? 0) > Number(isWhole)) return "log";
  if (MAP_IN_OBJECT.some((name) => sample.includes(name))) return "map";
  // A bug report may hold both, and is then read for its IR.
  return MAP_AS_TEXT.test(sample) && !sample.includes("define ") ? "map" : "module";
}

export function sniff(file: Blob, done: (content: Content) => void): void {
  readText(file.slice(0, SAMPLE_BYTES), (sample) => done(contentOf(sample ?? "", file.size <= SAMPLE_BYTES)));
}

/** Takes each paste that is no module. */
export function watchPastes(open: (content: Content, pasted: Blob) => void): void {
  const listener = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const sample = text.slice(0, SAMPLE_BYTES);
    const content = event.target instanceof HTMLInputElement ? "module" : contentOf(sample, sample === text);
    if (content === "module") return;
    event.preventDefault();
    event.stopPropagation();
    open(content, new Blob([text]));
  };
  document.addEventListener("paste", listener, { capture: true });
}
