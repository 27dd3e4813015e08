//! Bugs that no pointer state shows, because the collector is not told of a call, or is told
//! something untrue. A warning needs evidence in the module; a mere suspicion makes it unsure.

mod bases;
mod calls;
pub(super) mod interior;
mod invariants;
mod llvm_limits;
mod untracked;
mod unwrapped;

pub use bases::{
    in_inserted_relocates, in_inserted_shuffles, in_pointer_queries, in_written_relocates,
};
pub use calls::{dropped_bundles, mismatched_calls, nonnull_across_casts};
pub use interior::base_of;
pub use invariants::invariant_pointers;
pub use llvm_limits::{asserted_aggregate, lost_ways_of_passing};
pub use untracked::{nothing_checked, tracks_pointers};
pub use unwrapped::unreported_safepoints;
