// Shows `ptr addrspace(1)` as `ptr¹`. The text stays as it is.
import { Compartment, type Extension, type StateEffect } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate, WidgetType } from "@codemirror/view";

class Raised extends WidgetType {
  constructor(readonly digits: string) {
    super();
  }

  override eq(other: Raised): boolean {
    return other.digits === this.digits;
  }

  override toDOM(): HTMLElement {
    const element = document.createElement("span");
    element.className = "tok-type";
    element.title = `addrspace(${this.digits})`;
    element.textContent = this.digits.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
    return element;
  }
}

const matcher = new MatchDecorator({
  regexp: / addrspace\((\d+)\)/g,
  decoration: ([, digits = ""]) => Decoration.replace({ widget: new Raised(digits) }),
});

const plugin = ViewPlugin.define(
  (view: EditorView) => ({
    raised: matcher.createDeco(view),
    update(update: ViewUpdate): void {
      this.raised = matcher.updateDeco(update, this.raised);
    },
  }),
  {
    decorations: (value) => value.raised,
    provide: (self) => EditorView.atomicRanges.of((view) => view.plugin(self)?.raised ?? Decoration.none),
  },
);

const compartment = new Compartment();

export const shortTypes: Extension = compartment.of([]);

export function setShortTypes(isOn: boolean): StateEffect<unknown> {
  return compartment.reconfigure(isOn ? plugin : []);
}
