//! The stable names of findings. Users put them in `--allow`, so one is never renamed.

use strum::{EnumIter, EnumString, IntoStaticStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    // Reading
    Syntax,
    UndefinedName,
    NotIr,
    LimitExceeded,
    SnippetCompleted,
    OldSyntax,
    // Strategies
    UnknownStrategy,
    BadStrategy,
    NotRewritten,
    // Rewriting
    CannotRewrite,
    OptFails,
    OptMiscompiles,
    DeadCodeRemoved,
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
}
