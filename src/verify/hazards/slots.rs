//! A GC pointer that waits in a stack slot while objects move.
//!
//! From each read, walk back to the writes that reach it, and note any safepoint on the way. The
//! walk stays inside the slot's live range, so all slots together cost what liveness does.

use rustc_hash::FxHashSet;

use super::slot_accesses::{Access, Kind, Slot};
use super::{Context, offsets};
use crate::diagnostic::{Code, Diagnostic, Role, Severity};
use crate::ir::{BlockId, IndexSet, InstId, Value};
use crate::verify::epochs::Epoch;
use crate::verify::finding::{Finding, Remedy};
use crate::verify::graph::Point;

/// How many pointers of one slot are followed.
const MAX_CELLS: usize = 64;

/// The first read of `slot` that may find an old address there.
pub fn stale_content(context: &Context, slot: &Slot) -> Option<Finding> {
    let view = context.view;
    let mut typed = offsets::pointer_offsets(view, context.strategy, slot.ty);
    // A slot of plain bytes has a pointer wherever one is loaded.
    for load in slot.accesses.iter().filter(|access| access.kind == Kind::Load) {
        if let Some(bytes) = load.bytes.as_ref().filter(|_| typed.len() < MAX_CELLS)
            && context.origins.can_move(Value::Inst(load.at.user))
        {
            let inside =
                offsets::pointer_offsets(view, context.strategy, view.body[load.at.user].ty);
            let cells = inside.into_iter().map(|offset| bytes.start.wrapping_add(offset));
            typed.extend(cells.filter(|cell| !typed.contains(cell)).collect::<Vec<_>>());
        }
    }
    let mut cells: IndexSet<_> = typed.iter().copied().collect();
    for access in &slot.accesses {
        if let Kind::Store(value) = access.kind
            && context.origins.can_move(value)
        {
            let start = access.bytes.as_ref().map_or(0, |bytes| bytes.start);
            let inside = offsets::pointer_offsets(view, context.strategy, view.type_of(value));
            cells.extend(inside.into_iter().map(|offset| start.wrapping_add(offset)));
        }
    }
    let is_pointer = |value| context.origins.can_move(value);
    let found = cells.into_iter().take(MAX_CELLS).filter_map(|cell| {
        let mut search = Search::new(context, slot, cell, &is_pointer);
        search.trusts_type = typed.contains(&cell);
        (0..slot.accesses.len()).find_map(|read| {
            let access = &slot.accesses[read];
            let reliant = match access.kind {
                _ if !covers(access, cell) => return None,
                Kind::Load => context.reliant_use(Value::Inst(access.at.user))?,
                Kind::CopyOut | Kind::Lend { .. } => access.at,
                _ => return None,
            };
            Some((read, reliant, search.back_from(read, false)?))
        })
    });
    let (read, reliant, Origin { write, safepoint }) = found.min_by_key(|&(read, ..)| read)?;
    let (read, safepoint, words) = (&slot.accesses[read], safepoint?, context.words);

    let (name, call) = (words.name(Value::Inst(slot.alloca)), words.safepoint(safepoint));
    let (place, message) = match read.kind {
        Kind::Load => (
            read.at.user,
            format!("this reads a GC pointer that was in the stack slot {name} during {call}"),
        ),
        _ => (
            slot.alloca,
            format!("the stack slot {name} holds a GC pointer during {call}, but is not a root"),
        ),
    };
    let severity = if slot.is_published { Severity::Note } else { Severity::Warning };
    let diagnostic =
        Diagnostic::new(severity, Code::PointerInStackSlot, view.body[place].span, message).label(
            Role::Definition,
            view.body[write].span,
            "the pointer goes into the slot here",
        );
    let help = match slot.is_published {
        true => "The slot's address is stored elsewhere. This is safe if that makes it a root.",
        false => {
            "The collector updates SSA values and listed slots, no other stack memory. Keep the \
             pointer in a value across the call; `mem2reg` or `sroa` can do that."
        }
    };
    let diagnostic = words.used(words.collects(diagnostic, safepoint), reliant).help(help);
    let diagnostic = diagnostic.help("LLVM's safepoint verifier does not look into memory.");
    // The rewrite would relocate a promoted value only at plain calls, and drop a listed slot there.
    let remedy = match (context.states.epochs.has_safepoints(), context.has_plain_safepoints) {
        (false, _) => Some(Remedy::PromoteSlot(slot.alloca)),
        (true, false) => Some(Remedy::ListSlot(slot.alloca)),
        (true, true) => None,
    };
    Some(Finding { diagnostic, remedy })
}

fn covers(access: &Access, cell: i64) -> bool {
    access.bytes.as_ref().is_none_or(|bytes| bytes.contains(&cell))
}

/// A write that reaches a read.
#[derive(Clone, Copy)]
pub struct Origin {
    pub write: InstId,
    pub safepoint: Option<InstId>,
}

/// A place on the way back, and what was met since the read.
#[derive(Clone, Copy)]
struct Cursor {
    block: BlockId,
    /// The accesses before this one are still to come.
    access: usize,
    epoch: Epoch,
    safepoint: Option<InstId>,
    /// A call that may have overwritten the cell was passed, so only a store is evidence now.
    is_behind_call: bool,
}

enum Walk {
    Continue,
    Stop,
    Reached(InstId),
}

/// Follows one pointer-sized cell of a slot.
pub struct Search<'c, 's, 'a> {
    context: &'c Context<'s, 'a>,
    slot: &'c Slot,
    cell: i64,
    /// Which stored values are of interest.
    is_address: &'c dyn Fn(Value) -> bool,
    /// The slot's type has a GC pointer here, so what a call writes is taken to be one.
    trusts_type: bool,
    /// Where earlier reads have looked in vain.
    visited: FxHashSet<(BlockId, bool, bool)>,
}

impl<'c, 's, 'a> Search<'c, 's, 'a> {
    pub fn new(
        context: &'c Context<'s, 'a>,
        slot: &'c Slot,
        cell: i64,
        is_address: &'c dyn Fn(Value) -> bool,
    ) -> Self {
        Search {
            context,
            slot,
            cell,
            is_address,
            trusts_type: false,
            visited: FxHashSet::default(),
        }
    }

    /// A write that reaches the access `read` across a safepoint or, if `or_fresh`, without one.
    pub fn back_from(&mut self, read: usize, or_fresh: bool) -> Option<Origin> {
        let (graph, epochs) = (self.context.graph, &self.context.epochs);
        let user = self.slot.accesses[read].at.user;
        let mut pending = vec![Cursor {
            block: graph.positions[user].block,
            access: self.slot.accesses[..read]
                .iter()
                .rposition(|other| other.at.user != user)
                .map_or(0, |last| last + 1),
            epoch: epochs.at(Point::Before(user)),
            safepoint: None,
            is_behind_call: false,
        }];
        let mut fresh = None;
        while let Some(mut cursor) = pending.pop() {
            match self.through_block(&mut cursor, read) {
                Walk::Reached(write) if cursor.safepoint.is_some() => {
                    return Some(Origin { write, safepoint: cursor.safepoint });
                }
                Walk::Reached(write) => fresh = Some(Origin { write, safepoint: None }),
                Walk::Stop => {}
                Walk::Continue => {
                    for &block in graph.cfg.predecessors(cursor.block) {
                        let key = (block, cursor.safepoint.is_some(), cursor.is_behind_call);
                        if graph.cfg.is_reachable(block) && self.visited.insert(key) {
                            let rank = |access: &Access| {
                                graph.cfg.rank(graph.positions[access.at.user].block)
                            };
                            let access = self
                                .slot
                                .accesses
                                .partition_point(|a| rank(a) <= graph.cfg.rank(block));
                            pending.push(Cursor {
                                block,
                                access,
                                epoch: epochs.at(Point::EndOf(block)),
                                ..cursor
                            });
                        }
                    }
                }
            }
        }
        fresh.filter(|_| or_fresh)
    }

    fn through_block(&self, cursor: &mut Cursor, read: usize) -> Walk {
        let (graph, epochs) = (self.context.graph, &self.context.epochs);
        let pass_to = |cursor: &mut Cursor, earlier: Epoch| {
            cursor.safepoint = epochs.first_between(earlier, cursor.epoch).or(cursor.safepoint);
        };
        while let Some(index) = cursor.access.checked_sub(1) {
            let user = self.slot.accesses[index].at.user;
            if graph.positions[user].block != cursor.block {
                break;
            }
            pass_to(cursor, epochs.of(Value::Inst(user)));
            (cursor.access, cursor.epoch) = (index, epochs.at(Point::Before(user)));
            match self.over_access(cursor, index, read) {
                Walk::Continue if epochs.is_safepoint(user) && !self.is_rooted_at(index) => {
                    cursor.safepoint = Some(user);
                }
                Walk::Continue => {}
                end => return end,
            }
        }
        if graph.positions[self.slot.alloca].block == cursor.block {
            return Walk::Stop;
        }
        pass_to(cursor, epochs.at(Point::Before(graph.view.body[cursor.block].insts[0])));
        Walk::Continue
    }

    /// Whether the instruction of this access lists the slot as a root.
    fn is_rooted_at(&self, index: usize) -> bool {
        let (before, after) = self.slot.accesses.split_at(index);
        let is_same = |access: &&Access| access.at.user == after[0].at.user;
        let mut own =
            before.iter().rev().take_while(is_same).chain(after.iter().take_while(is_same));
        own.any(|access| access.kind == Kind::Root)
    }

    fn over_access(&self, cursor: &mut Cursor, index: usize, read: usize) -> Walk {
        let (access, graph) = (&self.slot.accesses[index], self.context.graph);
        let is_stale = cursor.safepoint.is_some();
        let is_certain = access.bytes.is_some()
            || graph.operand(access.at).value == graph.operand(self.slot.accesses[read].at).value;
        let is_address = match access.kind {
            _ if !covers(access, self.cell) => return Walk::Continue,
            Kind::Store(value) => (self.is_address)(value),
            Kind::Fill => self.trusts_type && !cursor.is_behind_call,
            Kind::Clear => false,
            Kind::Lend { may_write: true } => {
                if is_stale
                    && self.trusts_type
                    && !cursor.is_behind_call
                    && self.hands_over(index, read)
                {
                    return Walk::Reached(access.at.user);
                }
                cursor.is_behind_call |= !is_stale;
                return Walk::Continue;
            }
            Kind::Load | Kind::CopyOut | Kind::Lend { .. } | Kind::Root => return Walk::Continue,
        };
        match is_address {
            true if is_stale || is_certain => Walk::Reached(access.at.user),
            false if is_certain => Walk::Stop,
            _ => Walk::Continue,
        }
    }

    /// Whether `read` seems to read what the call `write` left in the slot. It does not when both
    /// look like calls that fill an out-parameter.
    fn hands_over(&self, write: usize, read: usize) -> bool {
        let accesses = &self.slot.accesses;
        let is_loaded_next =
            |index: usize| accesses.get(index + 1).is_some_and(|next| next.kind == Kind::Load);
        let may_fill = matches!(accesses[read].kind, Kind::Lend { may_write: true });
        !(may_fill && is_loaded_next(write) && is_loaded_next(read))
    }
}
