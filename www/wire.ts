// Generated from src/api by `UPDATE_EXPECT=1 make test-rust`.
export type Extent = { from: number, to: number, };
export type View = { 
/**
 * All that the After pane holds.
 */
text: string, 
/**
 * The part of the source that `text` stands beside.
 */
covers: Extent, 
/**
 * Of the whole source.
 */
length: number, 
/**
 * What stands at the focus cannot be read, or is not well-formed.
 */
broken: boolean, 
/**
 * The functions to which the rewrite adds no statepoint, each with the reason as a clause.
 */
left_alone: Array<[string, string]>, 
/**
 * In the order of `text`.
 */
rows: Array<Row>, before: Annotations, after: Annotations, };
export type Row = { output: Extent, 
/**
 * What it was made from, or was inserted for.
 */
source: Extent, 
/**
 * It is drawn level with its source.
 */
level: boolean, 
/**
 * The instruction's index in the rewritten body.
 */
inst: number | null, 
/**
 * What it says in full, if it is folded.
 */
exact: string | null, };
export type Annotations = { marks: Array<Mark>, occurrences: Array<Occurrence>, };
export type Mark = { extent: Extent, kind: MarkKind, 
/**
 * A few words, shown at the end of the line.
 */
label: string | null, 
/**
 * A sentence, shown on hovering.
 */
hint: string | null, 
/**
 * A number, shown in the margin.
 */
step: number | null, };
export type MarkKind = "left-alone" | "no-poll" | "changed" | "inserted" | "poll" | "relocate" | "safepoint" | "statepoint" | "removed" | "unrelocated" | "poisoned" | "unsure" | "warning" | "error" | "cursor" | "related" | "current";
export type Occurrence = { extent: Extent, 
/**
 * Its row in the tables of its function's body.
 */
local: number, 
/**
 * Shared by a value and all its relocated copies, in both panes.
 */
family: number, defines: boolean, };
