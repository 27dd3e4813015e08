// Named sets of decorations, which follow the text as it is edited until they are replaced.
import { type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

const replaceLayer = StateEffect.define<[name: string, decorations: DecorationSet]>();

export function setLayer(name: string, ranges: Range<Decoration>[]): StateEffect<unknown> {
  return replaceLayer.of([name, Decoration.set(ranges, true)]);
}

export const layers = StateField.define<Map<string, DecorationSet>>({
  create: () => new Map(),
  update(old, { changes, docChanged, effects }) {
    const replaced = effects.filter((effect) => effect.is(replaceLayer)).map((effect) => effect.value);
    if (!docChanged && replaced.length === 0) return old;
    const moved = [...old].map(([name, set]) => [name, set.map(changes)] as const);
    return new Map([...moved, ...replaced]);
  },
  // Later layers are drawn inside earlier ones.
  provide: (field) => EditorView.decorations.computeN([field], (state) => [...state.field(field).values()].reverse()),
});
