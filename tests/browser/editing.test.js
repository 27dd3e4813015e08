// What changes the text or the result on the user's behalf: settings, fixes, Tidy and files.
import assert from "node:assert/strict";
import { press, source } from "./support/documents.js";
import { browserTest } from "./support/harness.js";
import { DECLARATIONS, P, polling } from "./support/ir.js";
import { notice } from "./support/sharing.js";

browserTest(
  "options change the rewrite, and can be put back",
  { address: "?example=derived-pointer" },
  async (playground) => {
    const { page, output } = playground;
    const after = async (change) => {
      await change;
      await playground.settled();
      return playground.text(output);
    };
    const usual = await playground.text(output);
    assert.match(usual, /%field\.remat/);
    await playground.button("Settings").click();
    assert.match(await after(page.getByLabel("Rematerialise below").fill("0")), /%field\.relocated/);
    assert.doesNotMatch(await after(page.getByLabel("no deopt state").uncheck()), /statepoint_token/);
    assert.equal(await after(playground.button("Back to the defaults").click()), usual);
  },
);

browserTest("mem2reg brings a hidden root into sight", { address: "?example=hidden-root" }, async (playground) => {
  assert.equal(await playground.settled(), "findings");
  await playground.button("Settings").click();
  await playground.page.getByLabel("mem2reg").check();
  assert.equal(await playground.settled(), "clean");
  assert.match(await playground.text(playground.output), /%obj\.relocated/);
});

browserTest("the rules switch shows what LLVM misses", { address: "?example=hidden-root" }, async (playground) => {
  await playground.page.getByRole("radio", { name: "LLVM" }).check();
  assert.equal(await playground.settled(), "clean");
  await playground.page.getByRole("radio", { name: "Precise" }).check();
  assert.equal(await playground.settled(), "findings");
});

browserTest("the strategy form adds, changes and removes its comment", async (playground) => {
  const { page, source } = playground;
  const text = DECLARATIONS + polling("f").replace("statepoint-example", "my gc");
  assert.equal(await playground.paste(text), "findings");
  await playground.button("Settings").click();
  await page.getByRole("form").getByLabel("Name").fill("my gc");
  await page.keyboard.press("Enter");
  await playground.line(source, '; gc-strategy: "my gc" addrspaces=1').waitFor();
  assert.equal(await playground.settled(), "clean");

  await page.getByRole("form").getByLabel("Name").fill("my gc");
  await page.getByRole("form").getByLabel("address spaces").fill("7");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("already").waitFor();
  assert.doesNotMatch(await playground.text(source), /addrspaces=7/);

  const row = page.getByRole("group", { name: "my gc" });
  await row.getByLabel("address spaces").fill("one");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("expected address spaces").waitFor();
  await playground.assertAccessible();
  await row.getByLabel("address spaces").fill("2, 3");
  await page.keyboard.press("Enter");
  await playground.verdict.getByText("0 relocates").waitFor();
  await row.getByLabel("Statepoints").selectOption("By hand");
  await playground.line(source, "addrspaces=2,3 rewrite=no").waitFor();
  await page.getByText("does not opt in").waitFor();

  await row.getByRole("button", { name: "Remove" }).click();
  await row.waitFor({ state: "detached" });
  assert.equal(await playground.text(source), text);
});

browserTest(
  "a problem names its three places, and jumps to each",
  { address: "?example=stale-use" },
  async (playground) => {
    const places = await playground.problems.locator(".labels button").all();
    const lines = [];
    for (const place of places) {
      await place.click();
      await playground.drawn();
      lines.push(await playground.source.locator(".line-cursor").textContent());
    }
    assert.match(lines.join("\n"), /define.*gc\.statepoint.*= load/s);
  },
);

browserTest("a fix is one click, and can be undone", { address: "?example=stale-use" }, async (playground) => {
  await playground.problems.locator(".fix").first().click();
  assert.equal(await playground.settled(), "clean");
  assert.match(await playground.text(playground.source), /load i64, ptr addrspace\(1\) %obj\.moved/);
  await playground.button("Undo").click();
  assert.equal(await playground.settled(), "findings");
});

browserTest("Tidy completes a snippet, keeps its strategy, and can be undone", async (playground) => {
  const body = polling("f").replace("statepoint-example", "toy");
  const snippet = `It crashes on this:\n\`\`\`llvm\n; gc-strategy: toy addrspaces=1\n${body}\`\`\`\nAny idea?`;
  assert.equal(await playground.button("Tidy").count(), 0);
  assert.equal(await playground.paste(snippet), "clean");
  const rewritten = await playground.text(playground.output);
  await playground.button("Tidy").click();
  await playground.line(playground.source, "declare void @poll()").waitFor();
  assert.equal(await playground.settled(), "clean");
  assert.doesNotMatch(await playground.text(playground.source), /Any idea|llvm\.experimental/);
  assert.equal((await playground.text(playground.output)).replace(", align 4", ""), rewritten);
  assert.equal(await playground.button("Tidy").count(), 0);
  await playground.button("Undo").click();
  await playground.settled();
  assert.equal(await playground.text(playground.source), snippet);
});

browserTest("a file opens by button or by drop, with any byte-order mark", async (playground) => {
  const module = (name) => `${DECLARATIONS}; café ${P}\n${polling(name)}`;
  const marked = (name) => `\ufeff${module(name).replaceAll("\n", "\r\n")}`;
  const files = {
    plain: Buffer.from(module("plain")),
    utf8: Buffer.from(marked("utf8")),
    little: Buffer.from(marked("little"), "utf16le"),
    big: Buffer.from(marked("big"), "utf16le").swap16(),
  };
  for (const [name, bytes] of Object.entries(files)) {
    assert.equal(await playground.drop(`${name}.ll`, bytes), "clean");
    assert.equal(await playground.text(playground.source), module(name));
  }
  const [chooser] = await Promise.all([playground.page.waitForEvent("filechooser"), playground.button("Open").click()]);
  await chooser.setFiles({ name: "chosen.ll", mimeType: "text/plain", buffer: files.little });
  await playground.line(playground.output, "@little").waitFor();
  await playground.editor.press("ControlOrMeta+z");
  await playground.line(playground.output, "@big").waitFor();
});

browserTest("bitcode and an empty text are told for what they are", async (playground) => {
  assert.equal(
    await playground.drop("a.bc", Buffer.from([0x42, 0x43, 0xc0, 0xde, 0x35, 0x14, 0, 0, 5, 0])),
    "findings",
  );
  assert.match(await playground.problems.textContent(), /bitcode/);
  await playground.editor.press("ControlOrMeta+a");
  await playground.editor.press("Delete");
  await playground.settled();
  assert.match(await playground.problems.textContent(), /empty/);
});

browserTest("pasting with the focus nowhere replaces the text", async (playground) => {
  const text = DECLARATIONS + polling("pasted");
  await playground.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await playground.page.keyboard.press("ControlOrMeta+v");
  await playground.line(playground.output, "@pasted").waitFor();
  assert.equal(await playground.text(playground.source), text);
  await playground.button("Undo").click();
  await playground.settled();
  assert.doesNotMatch(await playground.text(playground.source), /@pasted/);
});

browserTest(
  "a paste after a click on a place goes to that place",
  { address: "?example=stale-use" },
  async (playground) => {
    const before = await source(playground);
    await playground.page.evaluate(() => navigator.clipboard.writeText("PASTED"));
    await playground.problems.locator(".labels button").last().click();
    await press(playground, "ControlOrMeta+v");
    assert.match(await source(playground), /= load.*PASTED|PASTED.*= load/);
    assert.equal((await source(playground)).replace("PASTED", ""), before);
  },
);

browserTest(
  "the keys undo and redo what a click on a fix, Tidy or Open did",
  { address: "?example=stale-use" },
  async (playground) => {
    const undoes = async (click) => {
      const before = await source(playground);
      await click();
      await notice(playground, "Undo");
      const after = await source(playground);
      await press(playground, "ControlOrMeta+z");
      assert.equal(await source(playground), before);
      await press(playground, "ControlOrMeta+Shift+Z");
      assert.equal(await source(playground), after);
    };
    await undoes(() => playground.problems.locator(".fix").first().click());
    await undoes(async () => {
      const [chooser] = await Promise.all([
        playground.page.waitForEvent("filechooser"),
        playground.button("Open").click(),
      ]);
      await chooser.setFiles({ name: "snippet.ll", mimeType: "text/plain", buffer: Buffer.from(polling("f")) });
    });
    await undoes(() => playground.button("Tidy").click());
  },
);

browserTest("a double click applies one fix", { address: "?example=stale-use" }, async (playground) => {
  const { page, problems } = playground;
  const text = await source(playground);
  await playground.paste(text + text.match(/^define.*^}/ms)[0].replace("@stale", "@again"));
  assert.equal(await problems.locator(".problem").count(), 2);
  await problems.locator(".fix").first().hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await playground.settled();
    await problems.locator(".fix").first().hover();
  }
  const once = await source(playground);
  assert.equal(await problems.locator(".problem").count(), 1);

  // Here the second click comes before the page has been drawn again.
  await press(playground, "ControlOrMeta+z");
  await problems
    .locator(".fix")
    .first()
    .evaluate((fix) => [fix.click(), fix.click()]);
  await playground.settled();
  assert.equal(await source(playground), once);
});

browserTest("a code is explained, with examples to try", { address: "?example=stale-use" }, async (playground) => {
  await playground.button("Explain").click();
  await playground.button("Try it: Right").waitFor();
  await playground.assertAccessible();
  await playground.button("Try it: Right").click();
  assert.equal(await playground.settled(), "clean");
});
