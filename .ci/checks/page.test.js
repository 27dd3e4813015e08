import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { browserTest } from "../../tests/browser/support/harness.js";

const folder = join(process.env.SHARED, "pasted");

for (const name of readdirSync(folder)) {
  browserTest(name, async (playground) => {
    const bytes = readFileSync(join(folder, name));
    const expected = name.startsWith("bad-") ? "findings" : "clean";
    assert.equal(await playground.drop(name, bytes), expected);
    const dropped = await playground.verdict.textContent();

    await playground.open();
    // The clipboard holds text, whatever the file's encoding was.
    const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8", { ignoreBOM: true }).decode(bytes);
    assert.equal(await playground.paste(text), expected);
    assert.equal(await playground.verdict.textContent(), dropped);
  });
}
