import assert from "node:assert/strict";
import { newTab, reload, source, type } from "./support/documents.js";
import { browserTest } from "./support/harness.js";
import { DECLARATIONS, polling } from "./support/ir.js";
import { fixture, noise, notice, share, statepoint } from "./support/sharing.js";

const SOURCE = fixture("source.ll");
const LINK = new URL(fixture("v1-link.txt")).hash;
const MINE = DECLARATIONS + polling("mine");

/** An address that differs only in its fragment would otherwise be opened without a new page. */
async function openAfresh(playground, address) {
  await playground.page.goto("about:blank");
  return playground.open(address);
}

browserTest("a link goes from the command line to the page and back", async (playground) => {
  const view = ["--mem2reg", "--spp-rematerialization-threshold=0", "--function=second", "--panel=reduce"];
  const link = statepoint(["link", "-", "--base", playground.url, ...view], SOURCE).stdout.trim();
  await openAfresh(playground, link);
  assert.equal(await source(playground), SOURCE);
  assert.match(await playground.text(playground.output), /%field\.relocated/);
  assert.match(await playground.page.locator("#functions-button").textContent(), /@second/);
  assert.equal(await playground.page.getByRole("tab", { selected: true }).textContent(), "Reduce");

  assert.equal(await share(playground), link);
  await playground.page.getByText("Copied to the clipboard").waitFor();
  assert.equal(await playground.clipboard(), link);
  await playground.assertAccessible();
  const opened = statepoint(["link", "--decode", await playground.clipboard()]);
  assert.equal(opened.stdout, SOURCE);
  assert.ok(opened.stderr.includes(view.join(" ")), opened.stderr);
});

browserTest("a link that cannot be opened says why", async (playground) => {
  const bomb = statepoint(["link", "-", "--base="], " ".repeat(33 << 20)).stdout;
  for (const [address, why] of [
    [LINK.slice(0, 100), "was cut short"],
    [LINK.replace("#v1.", "#v3."), "newer version"],
    [LINK.replace("#v1.e", "#v1.x"), "is damaged"],
    [bomb, "limit of 32 MiB"],
  ]) {
    assert.equal(await openAfresh(playground, address), "clean");
    await notice(playground, why);
  }
});

browserTest("a link that is too long for a tracker offers the reducer", async (playground) => {
  await playground.paste(noise(120) + fixture("hostile.ll"));
  assert.ok((await share(playground)).length > 8000);
  await playground.page.getByText("too long for an issue tracker").waitFor();
  await playground.assertAccessible();
  await playground.button("Reduce the module").click();
  await playground.page.locator("#reduce").waitFor();
});

browserTest("neither opening nor editing a link touches the draft", async (playground) => {
  await playground.paste(MINE);
  await reload(playground);
  assert.equal(await source(playground), MINE);

  await playground.open(LINK);
  await playground.line(playground.source, "@second").waitFor();
  await type(playground, "; edited");
  assert.equal(new URL(playground.page.url()).hash, "");
  await reload(playground);
  assert.equal(await source(playground), `${SOURCE}; edited`);

  const later = await newTab(playground);
  assert.equal(await source(later), MINE);
  await later.button("Drafts").click();
  await later.button(/^@first/).waitFor();
  await later.assertAccessible();
  await later.button(/^@first/).click();
  await later.settled();
  assert.equal(await source(later), `${SOURCE}; edited`);
});

browserTest("a second tab and a pasted text each make a draft of their own", async (playground) => {
  await playground.paste(MINE);
  const other = await newTab(playground);
  await type(other, "; other");
  await type(playground, "; first");
  await reload(other);
  assert.equal(await source(other), `${MINE}; other`);

  await playground.paste(SOURCE);
  await playground.button("Drafts").click();
  const titles = playground.page.locator(".draft .title");
  await titles.first().waitFor();
  assert.deepEqual(await titles.allTextContents(), ["@first", "@mine", "@mine"]);
  await playground.button("Delete @mine").first().click();
  await titles.nth(2).waitFor({ state: "detached" });
  assert.equal(await playground.page.evaluate(() => localStorage.length), 2);
});

browserTest("a long draft survives a reload straight after a keystroke", async (playground) => {
  await playground.paste(noise(500) + MINE);
  await type(playground, "; last words");
  await reload(playground);
  await type(playground, "!");
  await playground.line(playground.source, "; last words!").waitFor();
});

browserTest("a stored draft of version 1 opens, and a newer one is left alone", async (playground) => {
  const stored = { "statepoint-playground.draft.1": fixture("v1-draft.txt"), "statepoint-playground.draft.2": "v3.?" };
  await playground.page.evaluate((stored) => void Object.assign(localStorage, stored), stored);
  await reload(playground);
  assert.equal(await source(playground), SOURCE);
  assert.match(await playground.text(playground.output), /%field\.relocated/);
  await type(playground, "; more");
  const drafts = await playground.page.evaluate(() => Object.values(localStorage).sort());
  assert.deepEqual([drafts.length, drafts[1]], [2, "v3.?"]);

  await playground.open("?embed");
  assert.doesNotMatch(await source(playground), /@second/);
});

for (const [state, spoil] of Object.entries({
  full() {
    for (let size = 1 << 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`other-site.${size}`, "x".repeat(size));
      } catch {}
    }
  },
  "switched off"() {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  },
})) {
  browserTest(`the page works and warns when storage is ${state}`, async (playground) => {
    await playground.page.addInitScript(`Object.values({ ${spoil} })[0]()`);
    await reload(playground);
    assert.equal(await playground.paste(MINE), "clean");
    await playground.page.getByText("Not saved").waitFor();
    assert.match(await playground.text(playground.output), /%obj\.relocated/);
    await playground.assertAccessible();
  });
}
