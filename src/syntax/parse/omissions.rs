//! Instructions of which a part is left out, or cut off.

use super::input::{Failure, Input};
use super::keywords;
use super::problem::Problem;
use crate::syntax::lexer::Kind;

/// What follows the instruction at `start`, if its `failure` is due to a part that is not there.
pub fn after_abridged<'a>(start: Input<'a>, failure: &Failure) -> Option<Input<'a>> {
    let (mut last, mut open_brackets, mut has_dots) = (start, 0, start.is("..."));
    while !begins_another(last.advance()) {
        last = last.advance();
        open_brackets += i32::from(last.is("(") || last.is("["));
        open_brackets -= i32::from(last.is(")") || last.is("]"));
        has_dots |= last.text().ends_with("...") && !ends_function_type(last);
    }
    let rest = last.advance();
    let fails_at_end = match failure {
        nom::Err::Error(Problem::Expected(at, _)) | nom::Err::Failure(Problem::Expected(at, _)) => {
            *at >= last.last_end
        }
        _ => false,
    };
    // Marks that nobody wrote show where the text breaks off.
    let breaks_off =
        rest.span().is_empty() && (rest.is("...") || rest.is("}") && open_brackets > 0);
    (has_dots || fails_at_end && breaks_off).then_some(rest)
}

fn begins_another(input: Input) -> bool {
    let next = || input.advance();
    match input.kind() {
        Kind::End => true,
        _ if !input.starts_line() => false,
        Kind::Label | Kind::Record => true,
        Kind::Local => next().is("="),
        Kind::Word => keywords::is_opcode(input.text()) || keywords::opens_statement(input.text()),
        _ => input.is("}") || input.is("...") && next().starts_line(),
    }
}

/// As in `void (ptr, ...) @f`.
fn ends_function_type(dots: Input) -> bool {
    let (close, next) = (dots.advance(), dots.advance().advance());
    let is_callee = matches!(next.kind(), Kind::Global | Kind::Local) && !begins_another(next);
    dots.is("...") && close.is(")") && (is_callee || next.is("*") || next.is(")"))
}
