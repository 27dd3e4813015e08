//! Where each pointer may point: into which stack slot, or else from which pointer it derives.
//!
//! The order of stores is ignored here. So a slot that holds the addresses of two others in turn is
//! taken to hold either, all the time.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Subject;
use super::bytes::{Bytes, FAR, Offsets};
use crate::analysis::Table;
use crate::ir::*;
use crate::verify::invocation::Invocation;
use crate::verify::offsets;

/// Past this many, the slots behind one pointer are no longer followed.
const MAX_TARGETS: usize = 16;
/// Past this many, the pointers in one slot are no longer told apart.
const MAX_STORED: usize = 32;

/// A region of memory goes by the value that points at its start.
#[derive(Clone, Copy, PartialEq)]
pub struct Target {
    pub region: Value,
    pub at: Offsets,
}

#[derive(Clone, Default, PartialEq)]
pub struct Pointee {
    pub targets: SmallVec<[Target; 1]>,
    /// It may also point at memory that is not followed.
    pub elsewhere: bool,
}

impl Pointee {
    const ELSEWHERE: Pointee = Pointee { targets: SmallVec::new_const(), elsewhere: true };

    /// The only region that it can point into.
    pub fn certain(&self) -> Option<Target> {
        self.targets.first().copied().filter(|_| self.targets.len() == 1 && !self.elsewhere)
    }

    fn join(&mut self, other: &Pointee, join: fn(Offsets, Offsets) -> Offsets) {
        self.elsewhere |= other.elsewhere;
        for &target in &other.targets {
            match self.targets.iter_mut().find(|known| known.region == target.region) {
                Some(known) => known.at = join(known.at, target.at),
                None => self.targets.push(target),
            }
        }
    }

    fn map(mut self, change: impl Fn(Target) -> Offsets) -> Pointee {
        self.targets.iter_mut().for_each(|target| target.at = change(*target));
        self
    }
}

pub struct Targets<'s, 'a> {
    subject: Subject<'s, 'a>,
    /// The regions that are followed, each with the type of what it holds, if that is known.
    pub regions: IndexMap<Value, Option<TypeId>>,
    /// Slots whose address went where any callee can get at it.
    pub published: FxHashSet<Value>,
    /// Those, and the slots that a call may have registered as roots.
    pub maybe_roots: FxHashSet<Value>,
    /// The slots that `llvm.gcroot` names.
    pub gcroots: FxHashSet<Value>,
    pointees: Vec<Pointee>,
    /// For a pointer to other memory: the pointer that it is a fixed distance from.
    anchors: FxHashMap<Value, (Value, i64)>,
    stored: FxHashMap<Value, Vec<(Bytes, Pointee)>>,
    /// By region, the instructions to look at again when it changes.
    watchers: FxHashMap<Value, IndexSet<usize>>,
    changed: Vec<Value>,
}

impl<'s, 'a> Targets<'s, 'a> {
    /// With `follows_params`, the memory behind each plain pointer parameter is a region too.
    pub fn new(subject: Subject<'s, 'a>, follows_params: bool) -> Self {
        let (graph, view) = (subject.graph, subject.graph.view);
        let (regions, published, maybe_roots, gcroots, anchors, stored, watchers, changed) =
            Default::default();
        let pointees = vec![Pointee::default(); view.body.local_count()];
        let mut targets = Targets {
            subject,
            regions,
            published,
            maybe_roots,
            gcroots,
            pointees,
            anchors,
            stored,
            watchers,
            changed,
        };
        for (id, param) in view.body.params.iter() {
            let is_plain = view.module.types.is_pointer(param.ty) && !subject.is_gc_type(param.ty);
            let own = own_memory(view, id.index());
            targets.pointees[id.index()] = Pointee::ELSEWHERE;
            if own.is_some() || (follows_params && is_plain) {
                targets.pointees[id.index()] = targets.begin(Value::Param(id), own);
                targets.store(Value::Param(id), Bytes::ALL, &Pointee::ELSEWHERE);
            }
        }
        let insts: Vec<_> = graph.insts().map(|(id, _)| id).collect();
        insts.iter().for_each(|&id| targets.anchor(id));
        if !targets.regions.is_empty()
            || graph.insts().any(|(_, it)| matches!(it.op, Op::Alloca { .. }))
        {
            targets.solve(&insts);
        }
        targets
    }

    pub fn of(&self, value: Value) -> Pointee {
        let view = self.subject.graph.view;
        match view.body.local_index(value) {
            Some(local) if !self.regions.is_empty() => self.pointees[local].clone(),
            None if view.module.is_zero(value) || view.module.is_undefined(value) => {
                Pointee::default()
            }
            _ => Pointee::ELSEWHERE,
        }
    }

    /// The heap object, global or other memory that a pointer points into, if it may.
    pub fn outside(&self, pointer: Value) -> Option<Target> {
        let (region, offset) = self.anchor_of(pointer);
        self.of(pointer).elsewhere.then_some(Target { region, at: Offsets::at(offset) })
    }

    fn anchor_of(&self, pointer: Value) -> (Value, i64) {
        let view = self.subject.graph.view;
        let in_constant = || {
            let ConstantKind::Expr(expr) = &view.module.constant(pointer)?.kind else {
                return None;
            };
            let operands = expr.operands.iter().map(|&id| Value::Const(id));
            let gep = Inst::new(expr.op.clone(), view.type_of(pointer), operands);
            Some((gep.operand(0), offsets::constant_step(view, &gep)?))
        };
        self.anchors.get(&pointer).copied().or_else(in_constant).unwrap_or((pointer, 0))
    }

    fn anchor(&mut self, id: InstId) {
        let graph = self.subject.graph;
        let inst = &graph.view.body[id];
        let link = match inst.op {
            Op::GetElementPtr(_) => {
                offsets::constant_step(graph.view, inst).map(|step| (inst.operand(0), step))
            }
            Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) | Op::Freeze => {
                Some((inst.operand(0), 0))
            }
            _ => graph.relocation(inst).map(|relocation| (relocation.derived.value, 0)),
        };
        if let Some((source, step)) = link {
            let (anchor, offset) = self.anchor_of(source);
            self.anchors.insert(Value::Inst(id), (anchor, offset.saturating_add(step)));
        }
    }

    fn begin(&mut self, region: Value, ty: Option<TypeId>) -> Pointee {
        self.regions.insert(region, ty);
        Pointee { targets: [Target { region, at: Offsets::at(0) }].into(), elsewhere: false }
    }

    fn solve(&mut self, insts: &[InstId]) {
        let (graph, body) = (self.subject.graph, self.subject.graph.view.body);
        for &id in insts {
            if let Op::Alloca { allocated, .. } = body[id].op {
                self.pointees[body.params.len() + id.index()] =
                    self.begin(Value::Inst(id), Some(allocated));
            }
        }
        let reads = insts.iter().enumerate().flat_map(|(place, &id)| {
            graph
                .uses(id)
                .filter_map(move |(_, value)| Some((body.local_index(value)? as u32, place)))
        });
        let users = Table::new(body.local_count(), &Vec::from_iter(reads));
        let mut pending: BTreeSet<_> = (0..insts.len()).map(|place| (0, place)).collect();
        while let Some((sweep, place)) = pending.pop_first() {
            let (id, local) = (insts[place], body.params.len() + insts[place].index());
            let (found, mut pointee) = (self.evaluate(id, place), self.pointees[local].clone());
            pointee.join(&found, Offsets::widen);
            if pointee.targets.len() > MAX_TARGETS {
                self.publish(&pointee);
                pointee.targets.truncate(MAX_TARGETS);
                pointee.elsewhere = true;
            }
            let is_changed =
                std::mem::replace(&mut self.pointees[local], pointee) != self.pointees[local];
            let watchers =
                self.changed.drain(..).filter_map(|region| self.watchers.get(&region)).flatten();
            let next = watchers.chain(if is_changed { &users[local] } else { &[] });
            pending.extend(next.map(|&user| (sweep + usize::from(user <= place), user)));
        }
    }

    fn evaluate(&mut self, id: InstId, place: usize) -> Pointee {
        let (graph, view) = (self.subject.graph, self.subject.graph.view);
        let inst = &view.body[id];
        let size = |ty| offsets::size_of(view, ty).unwrap_or(FAR);
        let literal = |index| view.module.as_int(inst.operand(index)).map(|it| it as i64);
        let mut all = Pointee::default();
        match inst.op {
            Op::Alloca { .. } => {}
            Op::ICmp(_) | Op::FCmp(_) => all.elsewhere = true,
            Op::Load(_) => all = self.load(inst.operand(0), size(inst.ty), place),
            Op::Store(_) => self.write(
                inst.operand(1),
                size(view.type_of(inst.operand(0))),
                &self.of(inst.operand(0)),
                place,
            ),
            Op::AtomicRmw(..) | Op::CmpXchg(..) => {
                let new = inst.operand(inst.operands.len() - 1);
                all = self.load(inst.operand(0), size(view.type_of(new)), place);
                self.write(inst.operand(0), size(view.type_of(new)), &self.of(new), place);
            }
            Op::Call(_) => all = self.call(inst, place),
            Op::GetElementPtr(_) if !view.module.is_zero(inst.operand(0)) => {
                all = self.of(inst.operand(0)).map(|target| self.indexed(inst, target));
            }
            Op::Binary(BinaryOp::Add) if let Some(step) = literal(1) => {
                all = self.of(inst.operand(0)).map(|target| target.at.plus(Offsets::at(step)));
            }
            Op::Binary(BinaryOp::Sub) if !self.of(inst.operand(1)).targets.is_empty() => {
                all.elsewhere = true
            }
            Op::Binary(_) | Op::GetElementPtr(_) => {
                let mut inputs = inst.operands.iter().map(|operand| self.of(operand.value));
                all = inputs
                    .find(|it| !it.targets.is_empty())
                    .unwrap_or(Pointee::ELSEWHERE)
                    .map(|_| Offsets::ANY);
            }
            _ => {
                let inputs = graph.uses(id).skip(usize::from(inst.op == Op::Select));
                inputs.for_each(|(_, input)| all.join(&self.of(input), Offsets::join));
                all.elsewhere |= inst.is_pad() || inst.op == Op::VaArg;
            }
        }
        all
    }

    /// A variable index stays within its array or, if it has none, within the one that it starts in.
    fn indexed(&self, gep: &Inst, Target { region, at }: Target) -> Offsets {
        let view = self.subject.graph.view;
        let Some(step) = offsets::displacement(view, gep) else { return Offsets::ANY };
        step.variable.iter().fold(at.plus(Offsets::at(step.offset)), |at, &(stride, len)| match len
        {
            Some(len @ 2..) => at.plus(Offsets::new(0, stride.saturating_mul(len - 1), stride)),
            _ => {
                let array =
                    self.regions[&region].and_then(|ty| offsets::array_around(view, ty, at.first));
                let (array, stride) = (array.unwrap_or(0..FAR), stride.max(1));
                let first = array.start + (at.first - array.start).rem_euclid(stride);
                Offsets::new(first, array.end - stride + (first - array.start), stride).join(at)
            }
        })
    }

    fn load(&mut self, pointer: Value, len: i64, place: usize) -> Pointee {
        let from = self.of(pointer);
        let mut all = Pointee { elsewhere: from.elsewhere, ..Pointee::default() };
        for Target { region, at } in from.targets {
            self.watchers.entry(region).or_default().insert(place);
            let stored = self.stored.get(&region).into_iter().flatten();
            let met = stored.filter(|(bytes, _)| bytes.overlaps(at.bytes(len)));
            met.for_each(|(_, pointee)| all.join(pointee, Offsets::join));
        }
        all
    }

    fn write(&mut self, pointer: Value, len: i64, value: &Pointee, place: usize) {
        let into = self.of(pointer);
        for &Target { region, at } in &into.targets {
            if !value.targets.is_empty() {
                self.watchers.entry(region).or_default().insert(place);
            }
            self.store(region, at.bytes(len), value);
        }
        let is_shared =
            |it: &Target| it.region.inst().is_none() || self.published.contains(&it.region);
        if into.elsewhere || into.targets.iter().any(is_shared) {
            self.publish(value);
        }
    }

    fn store(&mut self, region: Value, bytes: Bytes, value: &Pointee) {
        let stored = self.stored.entry(region).or_default();
        let bytes = if stored.len() < MAX_STORED { bytes } else { Bytes::ALL };
        let known = stored.iter().position(|(known, _)| *known == bytes).unwrap_or_else(|| {
            stored.push((bytes, Pointee::default()));
            stored.len() - 1
        });
        let before = stored[known].1.clone();
        stored[known].1.join(value, Offsets::widen);
        if stored[known].1.targets.len() > MAX_TARGETS {
            stored[known].1 = Pointee { elsewhere: true, ..before.clone() };
            self.publish(value);
        }
        if self.stored[&region][known].1 != before {
            self.changed.push(region);
        }
    }

    fn publish(&mut self, pointee: &Pointee) {
        for &Target { region, .. } in &pointee.targets {
            self.maybe_roots.insert(region);
            if self.published.insert(region) {
                self.store(region, Bytes::ALL, &Pointee::ELSEWHERE);
                self.changed.push(region);
            }
        }
    }

    fn call(&mut self, inst: &Inst, place: usize) -> Pointee {
        let view = self.subject.graph.view;
        let Some(call) = Invocation::of(view.module, inst) else { return Pointee::ELSEWHERE };
        let effects = view.module.intrinsic_of(inst).map(Intrinsic::effects);
        match effects {
            _ if let Some(relocation) = self.subject.graph.relocation(inst) => {
                return self.of(relocation.derived.value);
            }
            Some((Region::Bytes(from), Region::Bytes(to), _)) if call.args.len() > 2 => {
                let copied = self.load(call.args[from].value, FAR, place);
                self.write(call.args[to].value, FAR, &copied, place);
                return Pointee::ELSEWHERE;
            }
            Some((.., Returns::First)) if !call.args.is_empty() => {
                return self.of(call.args[0].value);
            }
            _ => {}
        }
        let is_known = effects.is_some_and(|effects| effects.1 != Region::Anything)
            || call.is(Intrinsic::GcRoot);
        let (summary, mut result) = (self.subject.summary_of(&call), Pointee::ELSEWHERE);
        for (index, arg) in call.args.iter().enumerate() {
            let lent = self.of(arg.value);
            if view.module.types.address_space(inst.ty).is_some()
                && !self.subject.is_gc_type(inst.ty)
            {
                result.join(&lent.clone().map(|_| Offsets::ANY), Offsets::join);
            }
            self.gcroots
                .extend(lent.certain().filter(|_| call.is(Intrinsic::GcRoot)).map(|it| it.region));
            let routine = call.routine(self.subject.runtime);
            if is_known || lent.targets.is_empty() || routine.is_some_and(|it| it.takes_root(index))
            {
                continue;
            }
            let inside = self.load(arg.value, FAR, place);
            self.publish(&inside);
            lent.targets
                .iter()
                .for_each(|target| self.store(target.region, Bytes::ALL, &Pointee::ELSEWHERE));
            let is_borrowed =
                call.argument_has(index, &["captures", "readonly", "writeonly", "sret", "byval"]);
            let may_register = summary.map_or(
                !is_borrowed
                    && routine.is_none()
                    && call.is_marked_as_leaf()
                    && inst.ty == Types::VOID,
                |it| it.may_keep(index),
            );
            if may_register {
                self.maybe_roots.extend(lent.targets.iter().map(|target| target.region));
            }
        }
        result
    }
}

/// The type of the stack memory behind a `byval` or `sret` parameter.
pub fn own_memory(view: FunctionView, param: usize) -> Option<TypeId> {
    let set = &view.module.attribute_sets[view.function.attributes.param(param)];
    set.type_of(Symbol::BYVAL).or(set.type_of(Symbol::SRET))
}
