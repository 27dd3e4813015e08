//! The stable names of findings. Users put them in `--allow`, so one is never renamed.

use strum::{EnumIter, EnumString, IntoStaticStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    // Reading
    Syntax,
    UndefinedName,
    NotIr,
    LlvmError,
    LimitExceeded,
    SnippetCompleted,
    OldSyntax,
    // Strategies
    UnknownStrategy,
    BadStrategy,
    NotRewritten,
    NothingChecked,
    // Programs and their runtimes
    LinkClash,
    MissingDefinition,
    BadRuntime,
    UnregisteredRoot,
    MissingBarrier,
    UnscannedField,
    InteriorEscape,
    // Rewriting
    CannotRewrite,
    OptFails,
    OptMiscompiles,
    OptAsserts,
    DeadCodeRemoved,
    // Generating code
    UnsupportedTarget,
    LlcFails,
    // Polls
    NotPolled,
    OddPollFunction,
    UnpolledCycle,
    LongCountedLoop,
    // Verifying
    IllFormed,
    BadStatepoint,
    UnrelocatedUse,
    PoisonedUse,
    CompareAcrossGenerations,
    LateRelocate,
    WrongBase,
    UnwrappedCall,
    LlvmFalseAlarm,
    NonnullAcrossCast,
    CallTypeMismatch,
    InvariantPointer,
    // Roots that the rewrite cannot see
    PointerInStackSlot,
    PointerInAggregate,
    PointerAsInteger,
    PointerInOtherSpace,
    InteriorBase,
    BaseOfGlobal,
    LeafReachesSafepoint,
    BundleDropped,
}

impl Code {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether `--allow` drops it. It never drops the news that some code was not read or checked.
    #[cfg(feature = "cli")]
    pub fn can_be_allowed(self) -> bool {
        use Code::*;
        let is_unread = matches!(self, Syntax | UndefinedName | NotIr | LlvmError | LimitExceeded);
        let is_unchecked = matches!(
            self,
            UnknownStrategy
                | BadStrategy
                | LinkClash
                | BadRuntime
                | IllFormed
                | BadStatepoint
                | CannotRewrite
        );
        !is_unread && !is_unchecked
    }
}
