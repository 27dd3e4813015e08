import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browserTest } from "./support/harness.js";
import { answered, cursorLine, pointAt } from "./support/inspecting.js";

const fixture = (name) => readFileSync(`tests/fixtures/stackmap/${name}`);

async function pasteMap(playground, text) {
  await playground.page.getByLabel("Paste a stack map").evaluate((field, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

browserTest("a pasted or dropped map has its slots named", { address: "?panel=stackmap" }, async (playground) => {
  const { page, source, output } = playground;
  const panel = page.getByTestId("stackmap");
  const slot = (name) => panel.locator(".cell", { hasText: name }).locator(".label");
  const shows = (name, place) => slot(name).getByText(place, { exact: true }).waitFor();
  await playground.paste(fixture("walk.ll").toString());
  await pointAt(playground, source, "%item.new = ", "%item.new");
  await shows("%item", "?");

  const dump = fixture("x86_64-linux.txt").toString();
  await pasteMap(playground, dump.slice(0, dump.lastIndexOf("Record ID")));
  await panel.getByRole("alert").getByText("cut short").waitFor();
  await pasteMap(playground, dump);
  await shows("%item", "rsp + 16");
  await answered(playground);
  await playground.assertAccessible();

  await panel.locator(".cell", { hasText: "%log" }).click();
  await answered(playground);
  assert.match(await cursorLine(output), /%log\.new = /);
  await panel.getByLabel("Record").selectOption({ index: 1 });
  await panel.getByText("From the map: id 8").waitFor();

  await panel.evaluate(
    (panel, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], "walk.o"));
      panel.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [...fixture("arm64-apple-macos.o")],
  );
  await slot("%log.new")
    .getByText(/^sp \+/)
    .waitFor();
  assert.match(await playground.text(source), /define i64 @walk/);

  await playground.editor.press("End");
  await playground.editor.press("Space");
  await panel.getByText("have changed since you gave this map").waitFor();
});

browserTest("a map that misses the panel goes to it, and leaves the text alone", async (playground) => {
  const { page, source } = playground;
  await playground.paste(fixture("walk.ll").toString());
  const place = page.getByTestId("stackmap").locator(".cell .label");
  await playground.startPaste(fixture("x86_64-linux.txt").toString());
  await page.getByTestId("stackmap").waitFor();
  await pointAt(playground, source, "%item.new = ", "%item.new");
  await place.getByText("rsp + 16", { exact: true }).waitFor();
  const object = { name: "a.o", mimeType: "application/octet-stream", buffer: fixture("arm64-apple-macos.o") };
  await page.locator("input[type=file][multiple]").setInputFiles(object);
  await place
    .getByText(/^sp \+/)
    .first()
    .waitFor();
  assert.match(await playground.text(source), /define i64 @walk/);
});
