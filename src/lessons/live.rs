//! What a learner is told while typing.

use super::{Detail, unmet_goals};
use crate::api::page::VetFixes;
use crate::api::{Fix, Rubric};
use crate::source::LineIndex;

/// For each goal that `text` does not meet, why.
pub fn complaints(text: &str, task: &Rubric) -> Vec<Option<String>> {
    unmet_goals(text, task, Detail::Brief)
}

pub fn vet_fixes(text: &str, VetFixes { task, fixes }: &VetFixes) -> Vec<Fix> {
    let before = complaints(text, task);
    let breaks_no_goal = |fix: &&Fix| {
        let after = complaints(&apply(text, fix), task);
        before.iter().zip(after).all(|(before, after)| before.is_some() || after.is_none())
    };
    fixes.iter().filter(breaks_no_goal).cloned().collect()
}

pub(super) fn apply(text: &str, fix: &Fix) -> String {
    let (lines, mut edits) = (LineIndex::new(text), Vec::from_iter(&fix.edits));
    edits.sort_by_cached_key(|edit| edit.place.start);
    let (mut fixed, mut copied) = (String::new(), 0);
    for edit in edits {
        let [start, end] = [edit.place.start, edit.place.end].map(|at| lines.to_bytes(at) as usize);
        fixed.extend([text.get(copied..start).unwrap_or_default(), &edit.replacement]);
        copied = end;
    }
    fixed + text.get(copied..).unwrap_or_default()
}
