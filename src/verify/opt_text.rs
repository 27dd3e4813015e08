//! What `opt` prints on stderr for the two verifiers.

use super::{States, Violation};
use crate::ir::{FunctionView, Value};
use crate::syntax::Excerpts;

/// Each message with what it is about, up to the first on which `opt` aborts. `view` is the
/// function that was checked, if any. The caller adds the last line, which names tool and file.
pub fn violation_report(view: Option<FunctionView>, violations: &[Violation]) -> String {
    let excerpts = view.filter(|_| !violations.is_empty()).map(Excerpts::new);
    let mut text = String::new();
    for violation in violations {
        text += &violation.message;
        text.push('\n');
        if violation.is_fatal {
            break;
        }
        if let Some(excerpts) = &excerpts {
            text.extend(violation.subjects.iter().map(|&it| excerpts.definition(it) + "\n"));
        }
    }
    text
}

/// With `print_only`, a header and every illegal use or the all-clear. Without it, only the first
/// illegal use, after which `opt` aborts.
pub fn safepoint_report(states: &States, print_only: bool) -> String {
    let view = states.graph.view;
    let name = view.name().trim_matches('"');
    let name = if name.bytes().all(|byte| byte.is_ascii_digit()) { "" } else { name };
    let mut text = String::new();
    if print_only {
        text = format!("Verifying gc pointers in function: {name}\n");
    }
    if states.illegal_uses.is_empty() {
        if print_only {
            text += &format!("No illegal uses found by SafepointIRVerifier in: {name}\n");
        }
        return text;
    }
    let excerpts = Excerpts::new(view);
    for illegal in states.illegal_uses.iter().take(if print_only { usize::MAX } else { 1 }) {
        text += &format!(
            "Illegal use of unrelocated value found!\nDef: {}\nUse: {}\n",
            excerpts.definition(illegal.definition),
            excerpts.definition(Value::Inst(illegal.at.user))
        );
    }
    text
}
