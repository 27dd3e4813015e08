//! Carries a pointer across statepoints: by a relocate that is there, or by new ones and phis.

use rustc_hash::FxHashMap;

use super::WrittenFunction;
use super::copies::Copies;
use super::patch::Patch;
use crate::diagnostic::Fix;
use crate::ir::{BlockId, IndexMap, InstId, Intrinsic, Relocate, Types, Value};
use crate::syntax::{type_text, value_text};
use crate::verify::{Epoch, Point, States, Use, hazards};

/// A fix is meant to be read before it is applied. This also bounds the recursion below.
const MAX_NEW_INSTRUCTIONS: usize = 48;

// Why there is no fix, and what to do instead.
const TOO_LARGE: &str = "There is no fix to apply: it would take too many relocates and phis to \
    read. Write plain calls instead, and let the rewrite place them.";
const INTO_PAD: &str = "There is no fix to apply: the pointer is merged on the unwind edge of an \
    `invoke`, before a relocate can stand. Give the `invoke` a landing pad of its own, relocate \
    the pointer there, and merge it in a later block.";
const PAD_IS_NO_TOKEN: &str = "There is no fix to apply: a relocate on the unwind edge of an \
    `invoke` takes the landing pad as its token, so that must be a `landingpad token`.";
const NO_POINTER: &str = "There is no fix to apply: only a pointer that the strategy manages, or \
    a vector of them, can be relocated.";
const NO_BASE: &str = "There is no fix to apply: a relocate needs the pointer's base, and no one \
    value is that on every path. Merge the bases too, as the rewrite does.";
const NO_PLACE: &str = "There is no fix to apply: the text has no place for the relocate, as in \
    an old statepoint layout, an excerpt, or code that a dead edge enters.";

/// Makes every stale operand of `user` fresh, starting where each crosses a statepoint.
pub fn operands_of(written: WrittenFunction, user: InstId) -> Result<Fix, &'static str> {
    let (states, graph) = (written.states, &written.states.graph);
    let stale = states.stale_derivations(graph.uses(user).map(|(_, value)| value));
    let uses = stale.into_iter().chain([user]).flat_map(|id| graph.uses(id));
    let crossings: Vec<_> = uses.filter(|&(at, _)| states.crosses_safepoint(at)).collect();
    if crossings.len() > MAX_NEW_INSTRUCTIONS {
        return Err(TOO_LARGE);
    }
    let mut carrier = Carrier::new(written);
    let replacements =
        crossings.iter().map(|&(at, value)| carrier.repair(at, timely(states, value)?));
    let replacements: Vec<_> = replacements.collect::<Option<_>>().ok_or(carrier.obstacle)?;
    let first = crossings.first().and_then(|&(_, value)| timely(states, value));
    let name = value_text(graph.view, first.ok_or(NO_PLACE)?);
    let title = match (carrier.added.is_empty(), &replacements[..]) {
        (true, [only]) => format!("Use the relocated value `{only}`"),
        (true, _) => "Use the relocated values".into(),
        (false, _) if !carrier.patch.lists_any() => format!("Relocate `{name}`, and use that"),
        (false, _) => format!("Add `{name}` to `\"gc-live\"` and relocate it"),
    };
    carrier.patch.finish(title).ok_or(NO_PLACE)
}

/// A relocate that comes too late is no use, so the fix starts again from what it relocates.
fn timely(states: &States, value: Value) -> Option<Value> {
    let graph = &states.graph;
    let Some(_) = states.missed_statepoint(value) else { return Some(value) };
    Some(graph.relocation(graph.view.body.definition(value)?)?.derived.value)
}

pub fn rebase(written: WrittenFunction, relocate: InstId) -> Option<Fix> {
    let graph = &written.states.graph;
    let inst = &graph.view.body[relocate];
    let relocation = graph.relocation(inst)?;
    let base = hazards::base_of(written.states, relocation.derived.value)?;
    let mut carrier = Carrier::new(written);
    let index = carrier.list(base, relocation.statepoint)?;
    carrier.patch.replace(inst.operands[Relocate::BASE].span, index.to_string())?;
    carrier.patch.finish(format!("Relocate it against `{}`", value_text(graph.view, base)))
}

struct Carrier<'s, 'a> {
    written: WrittenFunction<'s, 'a>,
    patch: Patch<'s, 'a>,
    copies: Copies<'s, 'a>,
    /// The name of the new copy of a value in an epoch, by the block that holds the copy.
    added: FxHashMap<(Value, Epoch, BlockId), String>,
    /// Why a method gave `None`.
    obstacle: &'static str,
}

impl<'s, 'a> Carrier<'s, 'a> {
    fn new(written: WrittenFunction<'s, 'a>) -> Self {
        let (patch, copies) = (Patch::new(written), Copies::new(written.states));
        Carrier { written, patch, copies, added: FxHashMap::default(), obstacle: NO_PLACE }
    }

    fn give_up<T>(&mut self, obstacle: &'static str) -> Option<T> {
        self.obstacle = obstacle;
        None
    }

    fn repair(&mut self, at: Use, value: Value) -> Option<String> {
        let graph = &self.written.states.graph;
        let name = match graph.point(at) {
            Point::EndOf(from) => self.copy_on_edge(value, from, graph.positions[at.user].block),
            point => self.copy_at(value, point),
        }?;
        self.patch.replace(graph.operand(at).span, name.clone())?;
        Some(name)
    }

    /// The name of a copy of `value` that is fresh at `point`.
    fn copy_at(&mut self, value: Value, point: Point) -> Option<String> {
        let (states, view) = (self.written.states, self.written.states.graph.view);
        let epoch = states.epochs.at(point);
        let whole = self.written.whole;
        if !whole.dominates(value, point) {
            return None;
        } else if epoch == states.epochs.of(value) {
            return Some(value_text(view, value));
        } else if let Some(copy) = self.copies.fresh_at(value, point, whole) {
            return Some(value_text(view, copy));
        }
        let start = states.epochs.start(epoch)?;
        let block = start.join.or_else(|| self.continuation(start.safepoint, point))?;
        whole.dominators.dominates(block, whole.block_of(point)).then_some(())?;
        let edges_meet = view.body[start.safepoint].is_invoke()
            && states.graph.cfg.unique_predecessor(block).is_none();
        if start.join.is_some() || edges_meet {
            return self
                .add((value, epoch, block), ".merged", |it, name| it.merge(value, name, block));
        }
        self.add((value, epoch, block), ".relocated", |carrier, name| {
            let (token, anchor) = carrier.place_in(block, start.safepoint)?;
            let relocate = carrier.relocate(value, name, start.safepoint, token)?;
            carrier.patch.insert_before(anchor, relocate)
        })
    }

    /// The same for a phi in `to`. An invoke leaves no room in `from`, so its edge gets a block.
    fn copy_on_edge(&mut self, value: Value, from: BlockId, to: BlockId) -> Option<String> {
        let (states, point) = (self.written.states, Point::EndOf(from));
        let end = states.graph.view.body.terminator(from)?;
        if !states.epochs.is_safepoint(end) {
            return self.copy_at(value, point);
        } else if states.graph.view.body[end].successors().next() != Some(to) {
            return self.give_up(INTO_PAD);
        }
        // First, since in a loop the relocate needs a phi that names this very edge.
        self.patch.split_normal_edge(from)?;
        self.add((value, states.epochs.at(point), from), ".relocated", |carrier, name| {
            let relocate = carrier.relocate(value, name, end, end)?;
            carrier.patch.insert_on_split_edge(from, relocate)
        })
    }

    /// Names a new copy and has `write` define it, unless that has been done.
    fn add(
        &mut self,
        copy @ (value, ..): (Value, Epoch, BlockId),
        suffix: &str,
        write: impl FnOnce(&mut Self, &str) -> Option<()>,
    ) -> Option<String> {
        let view = self.written.states.graph.view;
        if let Some(name) = self.added.get(&copy) {
            return Some(name.clone());
        } else if !self.written.strategy.is_gc_type(&view.module.types, view.type_of(value)) {
            return self.give_up(NO_POINTER);
        } else if self.added.len() == MAX_NEW_INSTRUCTIONS {
            return self.give_up(TOO_LARGE);
        }
        let name = self.patch.name_after(value, suffix);
        self.added.insert(copy, name.clone());
        write(self, &name).map(|()| name)
    }

    /// The first block after `statepoint` that all paths to `point` pass.
    fn continuation(&self, statepoint: InstId, point: Point) -> Option<BlockId> {
        let graph = &self.written.states.graph;
        let block = graph.positions[statepoint].block;
        if !graph.view.body[statepoint].is_invoke() {
            return Some(block);
        }
        let parent = |&below: &BlockId| graph.dominators.parent(below);
        std::iter::successors(Some(graph.block_of(point)), parent)
            .find(|below| parent(below) == Some(block))
    }

    fn merge(&mut self, value: Value, name: &str, block: BlockId) -> Option<()> {
        let graph = &self.written.states.graph;
        let live = graph.cfg.reachable_predecessors(block);
        let inputs = live.map(|from| Some((from, self.copy_on_edge(value, from, block)?)));
        let inputs: IndexMap<_, _> = inputs.collect::<Option<_>>()?;
        self.patch.phi((name, graph.view.type_of(value)), block, &inputs)
    }

    fn list(&mut self, value: Value, statepoint: InstId) -> Option<usize> {
        let name = self.copy_at(value, Point::Before(statepoint))?;
        self.patch.list(statepoint, self.written.states.graph.view.type_of(value), &name)
    }

    /// The token for a relocate of `statepoint` in `block`, and the instruction that it goes before.
    fn place_in(&mut self, block: BlockId, statepoint: InstId) -> Option<(InstId, InstId)> {
        let graph = &self.written.states.graph;
        let body = graph.view.body;
        let after =
            |id: InstId| body[block].insts.get(graph.positions[id].index as usize + 1).copied();
        match body.first_non_phi(block)? {
            _ if !body[statepoint].is_invoke() => Some((statepoint, after(statepoint)?)),
            first if !body[first].is_pad() => Some((statepoint, first)),
            pad if body[pad].ty == Types::TOKEN => Some((pad, after(pad)?)),
            _ => self.give_up(PAD_IS_NO_TOKEN),
        }
    }

    /// Lists `value` and its base at `statepoint`, and gives the instruction that relocates it.
    fn relocate(
        &mut self,
        value: Value,
        name: &str,
        statepoint: InstId,
        token: InstId,
    ) -> Option<String> {
        let view = self.written.states.graph.view;
        let Some(base) = hazards::base_of(self.written.states, value) else {
            return self.give_up(NO_BASE);
        };
        let (base, derived) = (self.list(base, statepoint)?, self.list(value, statepoint)?);
        let ty = view.type_of(value);
        Some(format!(
            "{name} = call coldcc {} @{}.{}(token {}, i32 {base}, i32 {derived})",
            type_text(view.module, ty),
            Intrinsic::Relocate.stem(),
            view.module.mangle(ty),
            value_text(view, Value::Inst(token))
        ))
    }
}
