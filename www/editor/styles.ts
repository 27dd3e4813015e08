import { StyleModule } from "style-mod";

/**
 * CodeMirror would write a `<style>` element, which the content security policy forbids. A
 * constructed sheet is allowed, and in a layer it yields to every rule of ours.
 */
export function adoptEditorStyles(): void {
  const sheet = new CSSStyleSheet();
  document.adoptedStyleSheets.push(sheet);
  const adopted = new Set<StyleModule>();
  StyleModule.mount = (_root, modules): void => {
    for (const module of [modules].flat()) adopted.add(module);
    const rules = [...adopted].map((module) => module.getRules());
    sheet.replaceSync(`@layer editor { ${rules.join("\n")} }`);
  };
}
