/** Unlike `Blob.text`, a `FileReader` honours a UTF-16 byte-order mark. */
export function readText(file: Blob, done: (text: string | undefined) => void): void {
  const reader = new FileReader();
  reader.onloadend = () => done(typeof reader.result === "string" ? reader.result : undefined);
  reader.readAsText(file);
}

/** One file as it is, or several as the sections of one text. */
export function readFiles(all: File[], done: (text: string | undefined) => void): void {
  const read = (file: File): Promise<string | undefined> => new Promise((resolve) => readText(file, resolve));
  const section = (text: string | undefined, index: number): string =>
    `;--- ${all[index]?.name.replace(/\p{Cc}/gu, " ").replace(/\.ll$/, "")}.ll\n${text}\n`;
  Promise.all(all.map(read)).then((texts) =>
    done(texts.includes(undefined) ? undefined : texts.length === 1 ? texts[0] : texts.map(section).join("")),
  );
}

/** Gives null if the file cannot be read. */
export function readBytes(file: Blob, done: (bytes: ArrayBuffer | null) => void): void {
  file.arrayBuffer().then(done, () => done(null));
}

/** Hands `contents` to the browser as a file to save. */
export function download(name: string, contents: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(contents);
  link.download = name;
  link.click();
  // Not at once, since some browsers read it only after the click has been handled.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function copyText(text: string, done: (isCopied: boolean) => void): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return done(false);
  }
  done(true);
}
