//! What LLVM asks of `@gc.safepoint_poll`, and the findings where a module falls short.

use crate::analysis::{CallClass, POLL_FUNCTION, classify_call};
use crate::diagnostic::{Code, Diagnostic, Edit};
use crate::ir::*;
use crate::source::Span;

/// The finding for a function that needs a poll, in a module without a poll function.
pub fn missing(view: FunctionView, at: Span) -> Diagnostic {
    let message = format!(
        "`opt` 22 crashes here: `@{}` needs a poll, and the module has no function `@{POLL_FUNCTION}`",
        view.name()
    );
    let warning = Diagnostic::warning(Code::OptFails, at, message).help(format!(
        "A poll is a copy of the body of `void @{POLL_FUNCTION}()`, which your front end must \
         define. Until it does, no poll is placed."
    ));
    let module = view.module;
    let is_taken =
        |name: &str| module.symbols.get(name).is_some_and(|it| module.globals.contains_key(&it));
    if (module.units.is_empty() && is_taken(POLL_FUNCTION)) || view.function.name_span.is_empty() {
        return warning;
    }
    let [flag, slow] = ["gc_requested", "gc_slow_path"].map(|stem| {
        let numbered = (1..).map(|number| format!("{stem}{number}"));
        let mut names = std::iter::once(stem.to_owned()).chain(numbered);
        names.find(|name| !is_taken(name)).unwrap_or_default()
    });
    let replacement = format!(
        "

@{flag} = external global i1
declare void @{slow}()

define void @{POLL_FUNCTION}() {{
entry:
  %requested = load volatile i1, ptr @{flag}
  br i1 %requested, label %slow, label %done
slow:
  call void @{slow}()
  br label %done
done:
  ret void
}}"
    );
    let end = view.function.span.end;
    warning.fix("Add a poll function", vec![Edit { span: Span { start: end, end }, replacement }])
}

/// Why LLVM's inliner would leave a call of `poll` in `caller`, as the end of a sentence.
pub fn why_not_inlined(poll: &Function, caller: &Function) -> Option<&'static str> {
    if !poll.is_defined() {
        Some("has no body")
    } else if poll.gc.zip(caller.gc).is_some_and(|(one, other)| one.0 != other.0) {
        Some("names another `gc` strategy")
    } else if poll.personality.zip(caller.personality).is_some_and(|(one, other)| one != other) {
        Some("has another personality")
    } else {
        None
    }
}

/// The findings about the poll function itself.
pub fn check(poll: FunctionView) -> Vec<Diagnostic> {
    let FunctionView { body, function, .. } = poll;
    let insts = || body.walk().map(|(_, id)| &body[id]);
    let odd = |span, what: &str| {
        let message = format!("`@{POLL_FUNCTION}` {what}");
        Diagnostic::note(Code::OddPollFunction, span, message).help(
            "A release build of `opt` 22 inlines it all the same, but a build with assertions stops.",
        )
    };
    let at = function.name_span;
    let mut found = Vec::new();
    if !function.is_defined() {
        return found;
    }
    if poll.signature().result != Types::VOID || !body.params.is_empty() {
        found.push(odd(at, "should have no parameters and no result"));
    }
    let may_collect = |inst| !matches!(classify_call(poll, inst), None | Some(CallClass::Leaf(_)));
    if !insts().any(may_collect) {
        found.push(odd(at, "calls nothing that can collect, so no poll lets the collector run"));
    }
    if !insts().any(|inst| inst.op == Op::Ret) {
        found.push(odd(at, "never returns, so all code after a poll is dead"));
    }
    let invoke = insts().find(|inst| inst.is_invoke());
    found.extend(invoke.map(|invoke| odd(invoke.span, "should not hold an `invoke`")));
    if let Some(read) = insts().flat_map(Inst::uses).find(|it| matches!(it.value, Value::Param(_)))
    {
        let message = "`opt` 22 silently puts a wrong value here, since a poll gets no arguments";
        let warning = Diagnostic::warning(Code::OptMiscompiles, read.span, message);
        found
            .push(warning.help("These polls read `poison`. Take the value from a global instead."));
    }
    found
}
