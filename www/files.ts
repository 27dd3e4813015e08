/** Unlike `Blob.text`, a `FileReader` honours a UTF-16 byte-order mark. */
export function readText(file: Blob, done: (text: string | undefined) => void): void {
  const reader = new FileReader();
  reader.onloadend = () => done(typeof reader.result === "string" ? reader.result : undefined);
  reader.readAsText(file);
}
