//! Notes that ask nothing of the reader. People are shown one line for all of them.

use crate::api::Diagnostic;
use crate::diagnostic::Code;

/// How many of their lines are named.
const NAMED: usize = 5;

fn is_remark(found: &Diagnostic) -> bool {
    found.code == Code::DeadCodeRemoved.name()
}

/// The other diagnostics, and one that stands for the remarks.
pub fn fold_remarks(
    all: impl IntoIterator<Item = Diagnostic>,
) -> (Vec<Diagnostic>, Option<Diagnostic>) {
    let (remarks, others): (Vec<_>, Vec<_>) = all.into_iter().partition(is_remark);
    let (count, lines) =
        (remarks.len(), remarks.iter().take(NAMED).map(|it| it.place.line.to_string()));
    let (lines, more) = (Vec::from_iter(lines).join(", "), if count > NAMED { ", …" } else { "" });
    let mut folded = remarks.into_iter().next();
    if let Some(first) = folded.as_mut().filter(|_| count > 1) {
        first.message =
            format!("the rewrite removes dead code in {count} places: lines {lines}{more}");
        first.labels.clear();
    }
    (others, folded)
}
