//! Which values can point at something that moves.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::Rules;
use super::graph::ReachableCode;
use super::members;
use crate::analysis::{Stripping, Table, strip_one};
use crate::ir::{BinaryOp, CastOp, FunctionView, Inst, InstId, Intrinsic, Op, Type, TypeId, Value};
use crate::strategy::Strategy;

/// What a pointer is derived from, on the worst of its paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Null,
    /// A global, another constant or a stack slot: it stays where it is.
    Fixed,
    Heap,
}

pub struct Origins<'a> {
    view: FunctionView<'a>,
    sources: Vec<Source>,
    /// The locals whose type holds a GC pointer.
    tracked: FixedBitSet,
}

impl<'a> Origins<'a> {
    pub fn new(graph: &ReachableCode<'a>, rules: Rules, strategy: &Strategy) -> Self {
        let (view, body) = (graph.view, graph.view.body);
        let types = &view.module.types;
        let mut known = FxHashMap::default();
        let mut holds_pointer = |ty: TypeId| match types[ty] {
            Type::Ptr(space) => strategy.manages(space),
            Type::Void | Type::Token | Type::Int(_) => false,
            _ => *known.entry(ty).or_insert_with(|| strategy.holds_gc_pointer(types, ty)),
        };
        let count = body.local_count();
        let mut tracked = FixedBitSet::with_capacity(count);
        tracked
            .extend((0..count).filter(|&local| holds_pointer(view.type_of(body.local_at(local)))));
        let mut sources = vec![Source::Null; count];
        sources[..body.params.len()].fill(Source::Heap);
        let mut origins = Origins { view, sources, tracked };

        // Nearly every value is settled at first sight. Only the others need their inputs watched.
        let (mut watched, mut inputs) = (Vec::new(), Vec::new());
        for (_, id) in body.walk() {
            let (inst, value) = (&body[id], Value::Inst(id));
            let Some(local) = body.local_index(value) else { continue };
            inputs.clear();
            let own = match rules {
                _ if !origins.tracked[local] && types.address_space(inst.ty).is_none() => {
                    Source::Heap
                }
                Rules::Llvm => llvm_inputs(graph, id, &mut inputs),
                _ => precise_inputs(graph, strategy, id, &mut inputs),
            };
            let source = inputs.iter().map(|&input| origins.source(input)).fold(own, Ord::max);
            origins.sources[local] = source;
            if source != Source::Heap {
                let locals = inputs.iter().filter_map(|&input| body.local_index(input));
                watched.extend(locals.map(|input| (input as u32, local)));
            }
        }
        origins.propagate(&watched);
        origins
    }

    fn propagate(&mut self, edges: &[(u32, usize)]) {
        if edges.is_empty() {
            return;
        }
        let users = Table::new(self.sources.len(), edges);
        let mut pending: Vec<_> = edges.iter().map(|&(input, _)| input as usize).collect();
        pending.sort_unstable();
        pending.dedup();
        while let Some(input) = pending.pop() {
            for &user in &users[input] {
                if self.sources[user] < self.sources[input] {
                    self.sources[user] = self.sources[input];
                    pending.push(user);
                }
            }
        }
    }

    pub fn source(&self, value: Value) -> Source {
        match (self.view.body.local_index(value), self.view.module.constant(value)) {
            (Some(local), _) => self.sources[local],
            (_, Some(constant)) if constant.is_zero() => Source::Null,
            _ => Source::Fixed,
        }
    }

    /// Whether it is a local whose type holds a GC pointer.
    pub fn is_tracked(&self, value: Value) -> bool {
        self.view.body.local_index(value).is_some_and(|local| self.tracked[local])
    }

    /// Whether a collection can leave it stale.
    pub fn can_move(&self, value: Value) -> bool {
        let local = self.view.body.local_index(value);
        local.is_some_and(|local| self.tracked[local] && self.sources[local] == Source::Heap)
    }
}

/// Adds the values that both rule sets trace `inst` back to, or says that it is an origin.
fn common_inputs(graph: &ReachableCode, inst: &Inst, inputs: &mut Vec<Value>) -> Source {
    match inst.op {
        Op::GetElementPtr(_) | Op::Freeze => inputs.push(inst.operand(0)),
        Op::Select => inputs.extend([inst.operand(1), inst.operand(2)]),
        Op::Call(_) => match graph.relocation(inst) {
            Some(relocation) => inputs.push(relocation.derived.value),
            // Its token is `undef`, and so is what it relocates.
            None if graph.view.module.intrinsic_of(inst) == Some(Intrinsic::Relocate) => {
                return Source::Fixed;
            }
            None => return Source::Heap,
        },
        _ => return Source::Heap,
    }
    Source::Null
}

/// Whether `value` is a pointer only by its type, made from a word whose tag has just been set.
pub fn is_tagged(view: FunctionView, strategy: &Strategy, value: Value) -> bool {
    let cast = view.body.definition(value).filter(|inst| inst.op == Op::Cast(CastOp::IntToPtr));
    cast.and_then(|cast| view.body.definition(cast.operand(0))).is_some_and(|word| {
        let mut numbers = word.operands.iter().filter_map(|it| view.module.as_int(it.value));
        // To take a tag off a word gives a pointer again.
        let takes_off = |number: i128| {
            let is_bare = view
                .body
                .definition(word.operand(0))
                .is_none_or(|it| !matches!(it.op, Op::Binary(_)));
            is_bare
                && word.op != Op::Binary(BinaryOp::Or)
                && (number < 0) == (word.op == Op::Binary(BinaryOp::Add))
        };
        matches!(word.op, Op::Binary(BinaryOp::Or | BinaryOp::Add | BinaryOp::Sub))
            && numbers.any(|number| number as i64 & strategy.tag_mask != 0 && !takes_off(number))
    })
}

fn llvm_inputs(graph: &ReachableCode, id: InstId, inputs: &mut Vec<Value>) -> Source {
    let (view, inst) = (graph.view, &graph.view.body[id]);
    match inst.op {
        Op::Phi => inputs.extend(inst.incoming().map(|(input, _)| input.value)),
        // A cast that cannot be stripped adds nothing, which is why LLVM misses `inttoptr`.
        Op::Cast(_) => {
            let strip = |&value: &Value| strip_one(view, value, Stripping::Everything);
            let is_cast =
                |value| view.body.definition(value).is_some_and(|i| matches!(i.op, Op::Cast(_)));
            let chain = std::iter::successors(strip(&Value::Inst(id)), |value| {
                if is_cast(*value) { None } else { strip(value) }
            });
            // Unreachable code may hold a cycle.
            inputs.extend(chain.take(view.body.insts.len() + 256).last());
        }
        _ => return common_inputs(graph, inst, inputs),
    }
    Source::Null
}

fn precise_inputs(
    graph: &ReachableCode,
    strategy: &Strategy,
    id: InstId,
    inputs: &mut Vec<Value>,
) -> Source {
    let (view, inst) = (graph.view, &graph.view.body[id]);
    let holds_pointer = |value| strategy.holds_gc_pointer(&view.module.types, view.type_of(value));
    match &inst.op {
        Op::Phi => inputs.extend(graph.uses(id).map(|(_, input)| input)),
        Op::Alloca { .. } => return Source::Fixed,
        Op::Cast(CastOp::Bitcast) | Op::ExtractElement => inputs.push(inst.operand(0)),
        Op::InsertElement | Op::ShuffleVector => inputs.extend([inst.operand(0), inst.operand(1)]),
        Op::Cast(CastOp::AddrSpaceCast) => {
            // The cast may change the bits, so null need not stay null.
            inputs.push(inst.operand(0));
            return Source::Fixed;
        }
        Op::Cast(_) if is_tagged(view, strategy, Value::Inst(id)) => return Source::Fixed,
        Op::Cast(_) if inst.operand(0).is_local() => return Source::Heap,
        Op::Cast(_) => inputs.push(inst.operand(0)),
        Op::ExtractValue(path) => {
            inputs
                .push(members::inserted_at(view, inst.operand(0), path).unwrap_or(inst.operand(0)));
        }
        Op::InsertValue(_) => {
            let kept = members::keeps_pointers(view, strategy, inst).then(|| inst.operand(0));
            let inserted = Some(inst.operand(1)).filter(|&value| holds_pointer(value));
            inputs.extend(kept.into_iter().chain(inserted));
        }
        Op::Call(_) => match strip_one(view, Value::Inst(id), Stripping::SameRepresentation) {
            Some(returned) => inputs.push(returned),
            None => return common_inputs(graph, inst, inputs),
        },
        _ => return common_inputs(graph, inst, inputs),
    }
    Source::Null
}
