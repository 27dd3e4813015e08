// Lights all the places that name one value.
import { type EditorState, type Extension, RangeSet, RangeValue, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Occurrence } from "../wire.ts";

class Named extends RangeValue {
  constructor(readonly occurrence: Occurrence) {
    super();
  }
}

export const setOccurrences = StateEffect.define<Occurrence[]>();

const occurrences = StateField.define<RangeSet<Named>>({
  create: () => RangeSet.empty,
  update(old, { changes, effects }) {
    const all = effects.findLast((effect) => effect.is(setOccurrences))?.value;
    const ranges = all?.map((one) => new Named(one).range(one.extent.from, one.extent.to));
    return ranges ? RangeSet.of(ranges, true) : old.map(changes);
  },
});

export function familyAt(state: EditorState, pos: number): number | undefined {
  let family: number | undefined;
  state.field(occurrences).between(pos, pos, (_from, _to, { occurrence }) => {
    family = occurrence.family;
  });
  return family;
}

const use = Decoration.mark({ class: "sp-lit" });
const definition = Decoration.mark({ class: "sp-lit sp-lit-definition" });

export const light = StateEffect.define<number | undefined>();

const litFamily = StateField.define<number | undefined>({
  create: () => undefined,
  update: (old, { effects }) => effects.reduce((family, effect) => (effect.is(light) ? effect.value : family), old),
});

function decorateLit(state: EditorState): DecorationSet {
  const family = state.field(litFamily);
  const ranges = [];
  for (const at = state.field(occurrences).iter(); at.value && family !== undefined; at.next()) {
    const { occurrence } = at.value;
    if (occurrence.family === family && at.from < at.to) {
      ranges.push((occurrence.defines ? definition : use).range(at.from, at.to));
    }
  }
  return Decoration.set(ranges, true);
}

export const values: Extension = [
  occurrences,
  litFamily,
  EditorView.decorations.compute([occurrences, litFamily], decorateLit),
];
