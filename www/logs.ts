// Tells a log of LLVM's passes from a module, before either enters the editor.
import { readText } from "./files.ts";

const BANNER = /^[^"\n]{0,200}\*\*\* IR Dump (?:At Start|Before|After) /gm;
const SAMPLE_BYTES = 4 << 20;

/** One dump is just a module with a banner, unless it is only the start of a long text. */
function isLog(sample: string, isWhole: boolean): boolean {
  return sample.includes("*** IR Dump ") && (sample.match(BANNER)?.length ?? 0) > Number(isWhole);
}

export function sniffLog(file: Blob, done: (isLog: boolean) => void): void {
  readText(file.slice(0, SAMPLE_BYTES), (sample) => done(isLog(sample ?? "", file.size <= SAMPLE_BYTES)));
}

export function watchPastedLogs(open: (log: Blob) => void): void {
  const listener = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const sample = text.slice(0, SAMPLE_BYTES);
    if (event.target instanceof HTMLInputElement || !isLog(sample, sample === text)) return;
    event.preventDefault();
    event.stopPropagation();
    open(new Blob([text]));
  };
  document.addEventListener("paste", listener, { capture: true });
}
