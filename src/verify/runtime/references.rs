//! Which values are references that can move, where they are stored, and into what.

use smallvec::SmallVec;

use crate::ir::*;
use crate::program::{Layout, Runtime};
use crate::strategy::Strategy;
use crate::verify::hazards::interior::{Change, link};
use crate::verify::invocation::Invocation;
use crate::verify::origins::is_tagged;
use crate::verify::{ReachableCode, offsets};

/// How many values are looked at on the way back from one pointer.
const MAX_VISITED: usize = 64;

#[derive(Clone, Copy)]
pub struct References<'r, 'a> {
    pub graph: &'r ReachableCode<'a>,
    pub strategy: &'r Strategy,
    pub runtime: &'r Runtime,
}

/// A pointer that cannot be traced further, and how far from it another one lies, if that is known.
pub type Source = (Value, Option<i64>);

/// An instruction that writes a value which has GC pointers in its type.
#[derive(Clone, Copy)]
pub struct Store {
    pub id: InstId,
    pub value: Operand,
    pub pointer: Value,
}

impl<'a> References<'_, 'a> {
    pub fn is_gc_pointer(self, value: Value) -> bool {
        self.strategy.is_gc_type(&self.graph.view.module.types, self.graph.view.type_of(value))
    }

    pub fn holds_gc_pointer(self, ty: TypeId) -> bool {
        self.strategy.holds_gc_pointer(&self.graph.view.module.types, ty)
    }

    pub fn stores(self) -> impl Iterator<Item = Store> {
        self.graph.insts().filter_map(move |(id, inst)| {
            let (value, pointer) = match (&inst.op, self.graph.view.module.intrinsic_of(inst)) {
                (Op::Store(_), _) | (_, Some(Intrinsic::MaskedStore | Intrinsic::Scatter)) => {
                    (0, 1)
                }
                (Op::AtomicRmw(..) | Op::CmpXchg(..), _) => (inst.operands.len() - 1, 0),
                _ => return None,
            };
            let (value, pointer) = (inst.operands[value], inst.operands.get(pointer)?.value);
            self.holds_gc_pointer(self.graph.view.type_of(value.value)).then_some(Store {
                id,
                value,
                pointer,
            })
        })
    }

    /// The call that gave `value`, whether or not a statepoint wraps it.
    pub fn call_behind(self, value: Value) -> Option<(InstId, Invocation<'a>)> {
        let (view, id) = (self.graph.view, value.inst()?);
        let is_result = view.module.intrinsic_of(&view.body[id]) == Some(Intrinsic::Result);
        let id =
            if is_result { self.graph.tokens.statepoint_of(view, &view.body[id])?.0 } else { id };
        Some((id, Invocation::of(view.module, &view.body[id])?))
    }

    /// If `value` comes straight from an allocator: the call, the object, and whether that is pinned.
    pub fn allocation(self, value: Value) -> Option<(InstId, Layout, bool)> {
        let (id, call) = self.call_behind(value)?;
        let allocator = call.routine(Some(self.runtime))?.allocator.as_ref()?;
        Some((id, allocator.layout(&|index| call.number(index)), allocator.is_pinned))
    }

    fn is_tagged(self, value: Value) -> bool {
        is_tagged(self.graph.view, self.strategy, value)
    }

    /// Whether it may point at an object that moves.
    pub fn can_move(self, value: Value) -> bool {
        let is_pinned = |source| self.allocation(source).is_some_and(|(.., is_pinned)| is_pinned);
        let moves = |&(it, _): &Source| it.is_local() && !self.is_tagged(it) && !is_pinned(it);
        self.sources(value).iter().any(moves)
    }

    fn step_back(self, value: Value) -> Option<Source> {
        let view = self.graph.view;
        if let Some(Constant { ty, kind: ConstantKind::Expr(expr) }) = view.module.constant(value) {
            let inst =
                Inst::new(expr.op.clone(), *ty, expr.operands.iter().map(|&id| Value::Const(id)));
            let is_cast = matches!(inst.op, Op::Cast(_));
            return Some((
                inst.operand(0),
                if is_cast { Some(0) } else { offsets::constant_step(view, &inst) },
            ));
        }
        let (source, change) = link(self.graph, value).filter(|_| !self.is_tagged(value))?;
        Some((source, if let Change::Add(added) = change { Some(added) } else { None }))
    }

    /// Through offsets and casts, but not through merges.
    pub fn nearest(self, pointer: Value) -> Source {
        let step = |&(value, offset): &Source| {
            let (source, added) = self.step_back(value)?;
            Some((source, offset.zip(added).and_then(|(a, b)| a.checked_add(b))))
        };
        let chain = std::iter::successors(Some((pointer, Some(0))), step);
        chain.take(MAX_VISITED).last().expect("it begins with the pointer")
    }

    /// Through merges too.
    pub fn sources(self, pointer: Value) -> SmallVec<[Source; 2]> {
        let (mut seen, mut pending) = (IndexMap::default(), vec![self.nearest(pointer)]);
        let merge = |value: Value| {
            value.inst().filter(|&id| matches!(self.graph.view.body[id].op, Op::Phi | Op::Select))
        };
        while let Some((value, offset)) = pending.pop() {
            let offset = match seen.get(&value) {
                Some(&known) if known == offset || Option::<i64>::is_none(&known) => continue,
                Some(_) => None,
                None if seen.len() == MAX_VISITED => {
                    return [self.nearest(pointer)].into_iter().collect();
                }
                None => offset,
            };
            seen.insert(value, offset);
            for (at, input) in merge(value).into_iter().flat_map(|id| self.graph.uses(id)) {
                let (source, added) = self.nearest(input);
                let is_condition = at.index == 0 && !self.graph.view.body[at.user].is_phi();
                pending.extend(
                    (!is_condition)
                        .then(|| (source, offset.zip(added).and_then(|(a, b)| a.checked_add(b)))),
                );
            }
        }
        seen.into_iter().filter(|&(value, _)| merge(value).is_none()).collect()
    }

    /// The same for two pointers only if they point into one object.
    pub fn object(self, pointer: Value) -> Value {
        match self.sources(pointer)[..] {
            [(only, _)] => only,
            _ => self.nearest(pointer).0,
        }
    }

    /// The globals into which `pointer` may point, each with the offset.
    pub fn globals(self, pointer: Value) -> impl Iterator<Item = (Symbol, Option<i64>)> {
        let module = self.graph.view.module;
        self.sources(pointer).into_iter().filter_map(move |(source, offset)| {
            let call = self.call_behind(source).filter(|(_, call)| call.is(Intrinsic::Identity));
            let source =
                call.and_then(|(_, call)| call.args.first()).map_or(source, |arg| arg.value);
            let (name, global) = module.linked_global(source)?;
            matches!(global, Global::Variable(_)).then_some((name, offset))
        })
    }
}
