//! The blank space that puts each row of the output level with its source.

use std::cmp::Ordering;

use crate::api::page::Gap;
use crate::source::{LineIndex, Span};

/// Each argument, and the result, is a pair of source and output. `level` is in the order of both.
pub fn gaps(
    level: &[(Span, Span)],
    (source, output): (&LineIndex, &LineIndex),
    (source_end, output_end): (u32, u32),
) -> (Vec<Gap>, Vec<Gap>) {
    let (mut in_source, mut in_output) = (Vec::new(), Vec::new());
    let gap = |index: &LineIndex, line, above, lines| Gap {
        at: index.to_utf16(index.line_span(line).start),
        above,
        lines,
    };
    // Pairs of lines that must be level, each with the last line of that source. The lines after
    // the last ones are level too, so that the panes scroll equally far.
    let mut pairs: Vec<_> = level
        .iter()
        .map(|(from, to)| (source.line(from.start), output.line(to.start), source.line(from.end)))
        .collect();
    pairs.dedup_by_key(|pair| pair.0);
    let last_output = output.line(output_end);
    pairs.extend((!level.is_empty()).then(|| (source.line(source_end) + 1, last_output + 1, 0)));

    let mut previous = (0, 0, 0);
    for pair @ (left, right, _) in pairs {
        let (left_step, right_step) = (left - previous.0, right - previous.1);
        let lines = left_step.abs_diff(right_step);
        // What was inserted mostly follows its cause, so the source's gap follows it directly.
        let cause = previous.2.min(left - 1);
        match left_step.cmp(&right_step) {
            Ordering::Less => in_source.push(gap(source, cause.max(1), cause == 0, lines)),
            Ordering::Greater => {
                in_output.push(gap(output, right.min(last_output), right <= last_output, lines))
            }
            Ordering::Equal => {}
        }
        previous = pair;
    }
    (in_source, in_output)
}
