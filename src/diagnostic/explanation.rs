//! The long form of each code. Its one source is `explanations/<code>.md`: a title, paragraphs,
//! and an example each under `## Wrong` and `## Right`, which the tests run.

use super::Code;

/// IR stands in backticks, as in messages.
pub struct Explanation {
    pub title: &'static str,
    pub paragraphs: Vec<String>,
    /// A module that has the finding.
    pub wrong: &'static str,
    /// A like module that does not.
    pub right: &'static str,
}

macro_rules! sources {
    ($code:expr, { $($variant:ident: $name:literal,)* }) => {
        match $code {
            $(Code::$variant => include_str!(concat!("explanations/", $name, ".md")),)*
        }
    };
}

impl Code {
    pub fn explanation(self) -> Explanation {
        // Prose and examples alternate between the fences.
        let mut parts = self.source().split("```").map(|part| part.trim_start_matches("llvm\n"));
        let mut blocks = parts.next().unwrap_or_default().split("\n\n");
        let title = blocks.next().unwrap_or_default().trim_start_matches("# ");
        let paragraphs = blocks.take_while(|block| !block.starts_with('#'));
        let mut examples = parts.step_by(2);
        Explanation {
            title,
            paragraphs: paragraphs.map(|paragraph| paragraph.replace('\n', " ")).collect(),
            wrong: examples.next().unwrap_or_default(),
            right: examples.next().unwrap_or_default(),
        }
    }

    /// The explanation as Markdown.
    pub fn source(self) -> &'static str {
        sources!(self, {
            Syntax: "syntax",
            UndefinedName: "undefined-name",
            NotIr: "not-ir",
            LlvmError: "llvm-error",
            LimitExceeded: "limit-exceeded",
            SnippetCompleted: "snippet-completed",
            OldSyntax: "old-syntax",
            UnknownStrategy: "unknown-strategy",
            BadStrategy: "bad-strategy",
            NotRewritten: "not-rewritten",
            NothingChecked: "nothing-checked",
            LinkClash: "link-clash",
            MissingDefinition: "missing-definition",
            BadRuntime: "bad-runtime",
            UnregisteredRoot: "unregistered-root",
            MissingBarrier: "missing-barrier",
            UnscannedField: "unscanned-field",
            InteriorEscape: "interior-escape",
            CannotRewrite: "cannot-rewrite",
            OptFails: "opt-fails",
            OptMiscompiles: "opt-miscompiles",
            OptAsserts: "opt-asserts",
            DeadCodeRemoved: "dead-code-removed",
            UnsupportedTarget: "unsupported-target",
            LlcFails: "llc-fails",
            NotPolled: "not-polled",
            OddPollFunction: "odd-poll-function",
            UnpolledCycle: "unpolled-cycle",
            LongCountedLoop: "long-counted-loop",
            IllFormed: "ill-formed",
            BadStatepoint: "bad-statepoint",
            UnrelocatedUse: "unrelocated-use",
            PoisonedUse: "poisoned-use",
            CompareAcrossGenerations: "compare-across-generations",
            LateRelocate: "late-relocate",
            WrongBase: "wrong-base",
            UnwrappedCall: "unwrapped-call",
            LlvmFalseAlarm: "llvm-false-alarm",
            NonnullAcrossCast: "nonnull-across-cast",
            CallTypeMismatch: "call-type-mismatch",
            InvariantPointer: "invariant-pointer",
            PointerInStackSlot: "pointer-in-stack-slot",
            PointerInAggregate: "pointer-in-aggregate",
            PointerAsInteger: "pointer-as-integer",
            PointerInOtherSpace: "pointer-in-other-space",
            InteriorBase: "interior-base",
            BaseOfGlobal: "base-of-global",
            LeafReachesSafepoint: "leaf-reaches-safepoint",
            BundleDropped: "bundle-dropped",
        })
    }
}
