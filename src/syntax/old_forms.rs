//! Syntax that LLVM no longer reads, and the note that tells today's form of each.

use crate::diagnostic::{Code, Diagnostic, Edit};
use crate::ir::IndexMap;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OldForm {
    ImplicitType,
    FunctionPointerCall,
    PadPersonality,
    UntypedAttribute,
    ConstantExpression,
    InRangeIndex,
    Alias,
    Metadata,
    SingleThread,
    Mmx,
    LifetimeSize,
    MissingElementType,
    InlineOperands,
    EarlyLayout,
    IntegerToken,
}

impl OldForm {
    /// What was written, and what is written today.
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            OldForm::ImplicitType => (
                "`load` or `getelementptr` without a type of its own",
                "the type comes first, as in `load i64, ptr %p`",
            ),
            OldForm::FunctionPointerCall => (
                "a call written with a pointer to its function type",
                "the function type has no `*`, as in `call i32 (ptr, ...) @f(…)`",
            ),
            OldForm::PadPersonality => (
                "a personality on the landing pad",
                "it stands on the function, as in `define void @f() personality ptr @p {`",
            ),
            OldForm::UntypedAttribute => (
                "`byval`, `sret` or `inalloca` without a type",
                "it names the type, as in `ptr byval(i64) %p`",
            ),
            OldForm::ConstantExpression => (
                "a constant expression of a kind that LLVM has removed",
                "it is an instruction of its own",
            ),
            OldForm::InRangeIndex => (
                "`inrange` on an index",
                "it gives offsets, as in `getelementptr inrange(0, 16) (…)`",
            ),
            OldForm::Alias => (
                "an alias without a type of its own",
                "the type comes first, as in `alias i64, ptr @g`",
            ),
            OldForm::Metadata => {
                ("`metadata` in front of a node", "the word is left out, as in `!0 = !{!\"text\"}`")
            }
            OldForm::SingleThread => ("`singlethread`", "it is `syncscope(\"singlethread\")`"),
            OldForm::Mmx => ("`x86_mmx`", "it is `<1 x i64>`"),
            OldForm::LifetimeSize => (
                "a lifetime marker with a size",
                "it takes the slot alone, as in `@llvm.lifetime.start.p0(ptr %slot)`",
            ),
            OldForm::MissingElementType => (
                "a statepoint whose callee has no `elementtype`",
                "the callee names its type, as in `ptr elementtype(void ()) @f`",
            ),
            OldForm::InlineOperands => (
                "a statepoint with its deopt values and GC pointers among its arguments",
                "they stand in the bundles `\"deopt\"` and `\"gc-live\"`, and the indices of a \
                 relocate count from the start of `\"gc-live\"`",
            ),
            OldForm::EarlyLayout => (
                "a statepoint that begins with its callee",
                "an id and the patch bytes come first, deopt values and GC pointers stand in the \
                 bundles `\"deopt\"` and `\"gc-live\"`, and the indices of a relocate count from \
                 the start of `\"gc-live\"`",
            ),
            OldForm::IntegerToken => (
                "a statepoint that gives an `i32`",
                "it gives a `token`, and on the unwind path the token is the `landingpad token` itself",
            ),
        }
    }

    fn diagnostic(self, make: fn(Code, Span, String) -> Diagnostic, span: Span) -> Diagnostic {
        let (old, today) = self.wording();
        make(Code::OldSyntax, span, format!("{old} is old syntax; today {today}"))
    }

    pub fn refusal(self, span: Span) -> Diagnostic {
        self.diagnostic(Diagnostic::error, span)
    }
}

#[derive(Default)]
pub struct OldForms(IndexMap<OldForm, Places>);

#[derive(Default)]
struct Places {
    first: Span,
    count: usize,
    edits: Vec<Edit>,
}

impl OldForms {
    /// Gives the edits that bring all places of this form up to date, for the caller to add to.
    pub fn record(&mut self, form: OldForm, span: Span) -> &mut Vec<Edit> {
        let places = self.0.entry(form).or_insert(Places { first: span, ..Places::default() });
        places.count += 1;
        &mut places.edits
    }

    /// One note for each form, at its first place.
    pub fn notes(self) -> impl Iterator<Item = Diagnostic> {
        self.0.into_iter().map(|(form, Places { first, count, edits })| {
            let places = if count == 1 { "it".to_owned() } else { format!("all {count} places") };
            let in_opt = match form {
                OldForm::LifetimeSize => "reads the text, but its rewrite aborts on it",
                _ => "would refuse the text",
            };
            let done = if form == OldForm::ConstantExpression { "kept" } else { "upgraded" };
            let help = format!("the playground {done} {places}; `opt` 22 {in_opt}");
            let note = form.diagnostic(Diagnostic::note, first).help(help);
            if edits.is_empty() { note } else { note.fix("Add `elementtype`", edits) }
        })
    }
}
