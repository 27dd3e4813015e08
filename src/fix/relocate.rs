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

/// Makes every stale operand of `user` fresh, starting where each crosses a statepoint.
pub fn operands_of(written: WrittenFunction, user: InstId) -> Option<Fix> {
    let (states, graph) = (written.states, &written.states.graph);
    let stale = states.stale_derivations(graph.uses(user).map(|(_, value)| value));
    let uses = stale.into_iter().chain([user]).flat_map(|id| graph.uses(id));
    let crossings: Vec<_> = uses.filter(|&(at, _)| states.crosses_safepoint(at)).collect();
    if crossings.len() > MAX_NEW_INSTRUCTIONS {
        return None;
    }
    let mut carrier = Carrier::new(written);
    let replacements =
        crossings.iter().map(|&(at, value)| carrier.repair(at, timely(states, value)?));
    let replacements: Vec<_> = replacements.collect::<Option<_>>()?;
    let name = value_text(graph.view, timely(states, crossings.first()?.1)?);
    let title = match (carrier.added.is_empty(), &replacements[..]) {
        (true, [only]) => format!("Use the relocated value `{only}`"),
        (true, _) => "Use the relocated values".into(),
        (false, _) if !carrier.patch.lists_any() => format!("Relocate `{name}`, and use that"),
        (false, _) => format!("Add `{name}` to `\"gc-live\"` and relocate it"),
    };
    carrier.patch.finish(title)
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
}

impl<'s, 'a> Carrier<'s, 'a> {
    fn new(written: WrittenFunction<'s, 'a>) -> Self {
        let (patch, copies) = (Patch::new(written), Copies::new(written.states));
        Carrier { written, patch, copies, added: FxHashMap::default() }
    }

    fn repair(&mut self, at: Use, value: Value) -> Option<String> {
        let graph = &self.written.states.graph;
        let name = self.copy_at(value, graph.point(at))?;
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
        self.written.strategy.is_gc_type(&view.module.types, view.type_of(value)).then_some(())?;
        let start = states.epochs.start(epoch)?;
        let block = start.join.or_else(|| self.continuation(start.safepoint, point))?;
        whole.dominators.dominates(block, whole.block_of(point)).then_some(())?;
        if let Some(name) = self.added.get(&(value, epoch, block)) {
            return Some(name.clone());
        } else if self.added.len() == MAX_NEW_INSTRUCTIONS {
            return None;
        }
        let suffix = if start.join.is_some() { ".merged" } else { ".relocated" };
        let name = self.patch.name_after(value, suffix);
        self.added.insert((value, epoch, block), name.clone());
        match start.join {
            Some(_) => self.merge(value, &name, block)?,
            None => self.relocate(value, &name, start.safepoint, block)?,
        }
        Some(name)
    }

    /// The block for the relocates of `statepoint` that reach `point`.
    fn continuation(&self, statepoint: InstId, point: Point) -> Option<BlockId> {
        let graph = &self.written.states.graph;
        let (inst, block) = (&graph.view.body[statepoint], graph.positions[statepoint].block);
        if !inst.is_invoke() {
            return Some(block);
        }
        inst.successors().find(|&next| {
            graph.cfg.unique_predecessor(next).is_some()
                && graph.dominators.dominates(next, graph.block_of(point))
        })
    }

    fn merge(&mut self, value: Value, name: &str, block: BlockId) -> Option<()> {
        let graph = &self.written.states.graph;
        let live = graph.cfg.reachable_predecessors(block);
        let inputs = live.map(|from| Some((from, self.copy_at(value, Point::EndOf(from))?)));
        let inputs: IndexMap<_, _> = inputs.collect::<Option<_>>()?;
        self.patch.phi((name, graph.view.type_of(value)), block, &inputs)
    }

    fn list(&mut self, value: Value, statepoint: InstId) -> Option<usize> {
        let name = self.copy_at(value, Point::Before(statepoint))?;
        self.patch.list(statepoint, self.written.states.graph.view.type_of(value), &name)
    }

    fn relocate(
        &mut self,
        value: Value,
        name: &str,
        statepoint: InstId,
        block: BlockId,
    ) -> Option<()> {
        let graph = &self.written.states.graph;
        let (view, body) = (graph.view, graph.view.body);
        let base = self.list(hazards::base_of(self.written.states, value)?, statepoint)?;
        let derived = self.list(value, statepoint)?;
        let after =
            |id: InstId| body[block].insts.get(graph.positions[id].index as usize + 1).copied();
        let (token, anchor) = match body.first_non_phi(block)? {
            _ if !body[statepoint].is_invoke() => (statepoint, after(statepoint)?),
            pad if body[pad].is_pad() => {
                (pad, after(pad).filter(|_| body[pad].ty == Types::TOKEN)?)
            }
            first => (statepoint, first),
        };
        let ty = view.type_of(value);
        let relocate = format!(
            "{name} = call coldcc {} @{}.{}(token {}, i32 {base}, i32 {derived})",
            type_text(view.module, ty),
            Intrinsic::Relocate.stem(),
            view.module.mangle(ty),
            value_text(view, Value::Inst(token))
        );
        self.patch.insert_before(anchor, relocate)
    }
}
