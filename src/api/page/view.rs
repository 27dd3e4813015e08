//! What the two panes draw.

use serde::{Deserialize, Serialize};

use super::inspect::Stage;
use crate::api::{Diagnostic, Severity};

/// Asks for the part of the rewritten module that stands beside the source at `focus`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Show {
    pub focus: u32,
    /// Do not fold the boilerplate of statepoints.
    pub exact: bool,
    /// Stop the rewrite after this stage, and mark only what it changed.
    pub stage: Option<Stage>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Extent {
    pub from: u32,
    pub to: u32,
}

#[cfg(any(feature = "cli", feature = "worker"))]
impl Extent {
    pub fn of(span: crate::source::Span, lines: &crate::source::LineIndex) -> Extent {
        Extent { from: lines.to_utf16(span.start), to: lines.to_utf16(span.end) }
    }
}

impl Extent {
    /// The end counts, so that a cursor just after a word is still on it.
    pub fn touches(self, offset: u32) -> bool {
        self.from <= offset && offset <= self.to
    }
}

/// A few hundred lines either side of the focus, however large the module or the function is.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    /// All that the After pane holds.
    pub text: String,
    /// The part of the source that `text` stands beside.
    pub covers: Extent,
    /// Of the whole source.
    pub length: u32,
    /// What stands at the focus cannot be read, or is not well-formed.
    pub broken: bool,
    /// The functions to which the rewrite adds no statepoint, each with the reason as a clause.
    pub left_alone: Vec<(String, String)>,
    /// In the order of `text`.
    pub rows: Vec<Row>,
    pub before: Annotations,
    pub after: Annotations,
}

/// One printed instruction, label, header or closing brace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Row {
    pub output: Extent,
    /// What it was made from, or was inserted for.
    pub source: Extent,
    /// It is drawn level with its source.
    pub level: bool,
    /// The instruction's index in the rewritten body.
    pub inst: Option<u32>,
    /// What it says in full, if it is folded.
    pub exact: Option<String>,
}

impl Row {
    /// Whether it stands for the source at `offset`, or for the instruction `inst` there.
    pub fn shows(&self, offset: u32, inst: Option<u32>) -> bool {
        let is_meant = if inst.is_some() { self.inst == inst } else { self.level };
        is_meant && self.source.touches(offset)
    }
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Annotations {
    pub marks: Vec<Mark>,
    pub occurrences: Vec<Occurrence>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mark {
    pub extent: Extent,
    pub kind: MarkKind,
    /// A few words, shown at the end of the line.
    pub label: Option<String>,
    /// A sentence, shown on hovering.
    pub hint: Option<String>,
    /// A number, shown in the margin.
    pub step: Option<u32>,
}

impl Mark {
    pub fn new(extent: Extent, kind: MarkKind) -> Mark {
        Mark { extent, kind, label: None, hint: None, step: None }
    }

    /// `None` for a mere note.
    pub fn underline(diagnostic: &Diagnostic) -> Option<Mark> {
        let kind = match diagnostic.severity {
            Severity::Error => MarkKind::Error,
            Severity::Warning => MarkKind::Warning,
            Severity::Note if diagnostic.unsure => MarkKind::Unsure,
            Severity::Note => return None,
        };
        let extent = Extent { from: diagnostic.place.start, to: diagnostic.place.end };
        Some(Mark::new(extent, kind).hint(&diagnostic.message))
    }

    pub fn hint(self, sentence: impl Into<String>) -> Mark {
        Mark { hint: Some(sentence.into()), ..self }
    }
}

/// Each gives the class `sp-KIND`. Of several on one line, the last in this order tints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum MarkKind {
    /// The header of a function that the rewrite did not touch.
    LeftAlone,
    /// A branch that closes a cycle, and gets no poll.
    NoPoll,
    /// By the stage that is shown, as is `Removed`.
    Changed,
    /// Made by the rewrite, and neither a statepoint nor a relocate.
    Inserted,
    /// Part of a poll, or the line of the source that it stands before.
    Poll,
    Relocate,
    /// A call that becomes a statepoint.
    Safepoint,
    Statepoint,
    Removed,
    Unrelocated,
    Poisoned,
    Unsure,
    Warning,
    Error,
    /// The cursor's line, and its twin in the other pane.
    Cursor,
    /// Belongs with what a panel is on.
    Related,
    /// What a panel is on.
    Current,
}

impl MarkKind {
    /// It says where the user is, and nothing about the code.
    pub fn is_position(self) -> bool {
        matches!(self, MarkKind::Cursor | MarkKind::Current)
    }
}

/// A place where a parameter or an instruction's result is named.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Occurrence {
    pub extent: Extent,
    /// Its row in the tables of its function's body.
    pub local: u32,
    /// Shared by a value and all its relocated copies, in both panes.
    pub family: u32,
    pub defines: bool,
}

#[cfg(test)]
mod tests {
    use ts_rs::TS;

    use super::*;
    use crate::api::typescript::assert_current;

    #[test]
    fn the_typescript_types_are_current() {
        let declarations = [
            Extent::decl,
            View::decl,
            Row::decl,
            Annotations::decl,
            Mark::decl,
            MarkKind::decl,
            Occurrence::decl,
        ];
        assert_current("www/wire.ts", &declarations);
    }
}
