// The inspector and the graph, as tests drive them.

/** Waits until the panes and the open panel describe the cursor's place. */
export async function answered(playground) {
  await playground.settled();
  await playground.page.waitForFunction(() => !document.querySelector('.panel [aria-busy="true"]'));
  await playground.drawn();
}

/** Clicks `word` on the first line of `pane` that holds `line`. */
export async function pointAt(playground, pane, line, word) {
  await playground.line(pane, line).getByText(word, { exact: true }).first().click();
  await answered(playground);
}

/** The text of the line that the cursor's mark is on. */
export function cursorLine(pane) {
  return pane.locator(".line-cursor").first().textContent();
}
