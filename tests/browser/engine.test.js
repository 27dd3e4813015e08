// The worker: limits, long work, and what happens when it fails.
import assert from "node:assert/strict";
import { browserTest } from "./support/harness.js";
import { DECLARATIONS, polling } from "./support/ir.js";

/** Runs `statement` in the page's worker in place of its next request. */
async function sabotage(playground, statement) {
  const worker = await playground.fullEngine();
  await worker.evaluate(`self.onmessage = () => { ${statement} }; null`);
}

browserTest("a worker that traps is replaced, and the text survives", async (playground) => {
  await sabotage(playground, 'throw new WebAssembly.RuntimeError("unreachable")');
  assert.equal(await playground.paste(DECLARATIONS + polling("kept")), "findings");
  assert.match(await playground.verdict.textContent(), /The engine failed/);
  await playground.button("Check again").click();
  assert.equal(await playground.settled(), "clean");
  assert.match(await playground.text(playground.output), /@kept/);
});

browserTest("a worker that is outrun is replaced", async (playground) => {
  await sabotage(playground, "for (;;);");
  await playground.startPaste(DECLARATIONS + polling("old"));
  assert.equal(await playground.verdict.getAttribute("data-state"), "busy");
  assert.equal(await playground.paste(DECLARATIONS + polling("new")), "clean");
  assert.match(await playground.text(playground.output), /@new/);
});

browserTest("long work shows progress and can be cancelled", async (playground) => {
  await sabotage(playground, "for (;;);");
  await playground.startPaste(DECLARATIONS + polling("slow"));
  await playground.page.getByRole("progressbar").waitFor();
  await playground.button("Cancel").click();
  assert.match(await playground.verdict.textContent(), /Cancelled/);
  await playground.button("Check again").click();
  assert.equal(await playground.settled(), "clean");
});

browserTest("32 MiB is taken, and a byte more is refused by name", async (playground) => {
  const { page } = playground;
  const open = (extra) =>
    page.evaluate(
      ([module, extra]) => {
        const line = `;${"-".repeat(1022)}\n`;
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(
          new File([(module + line.repeat(32 * 1024 + 1)).slice(0, (32 << 20) + extra)], "large.ll"),
        );
        document.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
      },
      [DECLARATIONS + polling("large"), extra],
    );
  const before = await playground.text(playground.source);
  await open(1);
  await page.getByText("more than the 32 MiB").waitFor();
  assert.equal(await playground.text(playground.source), before);
  await open(0);
  await page.getByText("Opened large.ll").waitFor();
  assert.equal(await playground.settled(), "clean");
  assert.match(await playground.text(playground.output), /@large/);
  await playground.editor.press("x");
  await page.getByText("more than the 32 MiB").waitFor();
});

const NESTINGS = {
  types: (depth) => `@g = global ${"[1 x ".repeat(depth)}i8${"]".repeat(depth)} zeroinitializer`,
  constants: (depth) => `@g = global i64 ${"add (i64 1, i64 ".repeat(depth)}1${")".repeat(depth)}`,
  metadata: (depth) => `!0 = ${"!{".repeat(depth)}${"}".repeat(depth)}`,
};

// The two builds use the stack differently.
for (const build of ["starter", "engine"]) {
  browserTest("nesting up to the limit is read, and past it is an error, not a trap", { build }, async (playground) => {
    for (const [kind, nest] of Object.entries(NESTINGS)) {
      assert.equal(
        await playground.paste(`${nest(255)}\n${DECLARATIONS}${polling("f")}`),
        "clean",
        await playground.problems.textContent(),
      );
      for (const depth of [257, 100_000]) {
        assert.equal(await playground.paste(nest(depth)), "findings", kind);
        assert.match(await playground.problems.textContent(), /256/, kind);
      }
    }
  });
}

browserTest("of a very long function, the part in sight is shown", async (playground) => {
  assert.equal(await playground.paste(DECLARATIONS + polling("long", 20_000)), "clean");
  await playground.editor.press("ControlOrMeta+End");
  await playground.line(playground.output, "%v19999 = load").waitFor();
});
