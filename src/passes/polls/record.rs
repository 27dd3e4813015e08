//! What the placing of polls reports about its work. Ids are those from before it.

use crate::analysis::Bound;
use crate::ir::{BlockId, InstId};

#[derive(Clone, Debug, Default)]
pub struct Placement {
    /// The instruction in front of which the entry poll goes.
    pub entry: Option<InstId>,
    pub back_edges: Vec<BackEdge>,
    /// Whether the polls were put in, which takes a poll function.
    pub is_done: bool,
}

impl Placement {
    /// The instructions that get a poll, each once.
    pub fn sites(&self) -> impl Iterator<Item = InstId> {
        let by_branch = self.back_edges.chunk_by(|one, other| one.branch == other.branch);
        let polled = by_branch.filter(|edges| edges.iter().any(|edge| edge.decision.polls()));
        self.entry.into_iter().chain(polled.map(|edges| edges[0].branch))
    }
}

/// An edge that closes a cycle.
#[derive(Clone, Copy, Debug)]
pub struct BackEdge {
    /// The terminator that it leaves from.
    pub branch: InstId,
    pub header: BlockId,
    pub decision: Decision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Polled(Uncounted),
    /// It needs none, but its branch closes another loop too, which does.
    Shared,
    Counted(Bound),
    /// Every trip that takes the edge passes this call, which is a safepoint.
    Calls(InstId),
    /// The cycle has several entries, so LLVM sees no loop.
    Irreducible,
    /// The options ask for no polls on back edges.
    NotAsked,
}

impl Decision {
    pub fn polls(self) -> bool {
        matches!(self, Decision::Polled(_) | Decision::Shared)
    }
}

/// Why a loop is not taken for a counted one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uncounted {
    NoBound,
    TooLong(Bound),
    SeveralLatches,
    /// The options make no exception.
    Ignored,
}
