//! Everything that a function does with each of its stack slots.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Context, interior, offsets};
use crate::analysis::{Stripping, strip_casts};
use crate::ir::{CastOp, Inst, InstId, Intrinsic, Op, Region, Statepoint, Symbol, TypeId, Value};
use crate::verify::graph::Use;

pub struct Slot {
    pub alloca: InstId,
    pub ty: TypeId,
    /// By block, and within a block in order.
    pub accesses: Vec<Access>,
    /// Its address was stored outside the stack, so a runtime may know of it.
    pub is_published: bool,
}

pub struct Access {
    /// The operand that holds the address.
    pub at: Use,
    pub kind: Kind,
    /// `None` if the offset is not constant.
    pub bytes: Option<Range<i64>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Load,
    Store(Value),
    /// Overwritten with something unknown, by a `memcpy` or as the result of a call.
    Fill,
    /// Overwritten with what holds no pointer, or dead from here on.
    Clear,
    CopyOut,
    /// The callee gets the address.
    Lend {
        may_write: bool,
    },
    /// The safepoint lists the slot, so the collector updates it.
    Root,
}

/// An address inside a slot.
#[derive(Clone, Copy)]
struct Address {
    value: Value,
    offset: Option<i64>,
    /// The size of the field that it names.
    extent: Option<i64>,
}

/// The slots other than those that `llvm.gcroot` makes roots for good.
pub fn all(context: &Context) -> Vec<Slot> {
    let slots = context.graph.insts().filter_map(|(alloca, inst)| match inst.op {
        Op::Alloca { allocated, .. } => explore(context, alloca, allocated),
        _ => None,
    });
    slots.collect()
}

fn explore(context: &Context, alloca: InstId, ty: TypeId) -> Option<Slot> {
    let (view, body) = (context.view, context.view.body);
    let mut slot = Slot { alloca, ty, accesses: Vec::new(), is_published: false };
    let mut pending = vec![Address { value: Value::Inst(alloca), offset: Some(0), extent: None }];
    let mut seen = FxHashSet::default();
    while let Some(address) = pending.pop() {
        for &at in context.users(address.value) {
            let user = &body[at.user];
            let value = Value::Inst(at.user);
            let onward = match user.op {
                Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) | Op::Freeze => {
                    Address { value, ..address }
                }
                Op::Phi | Op::Select => Address { value, offset: None, extent: None },
                Op::GetElementPtr(_) => {
                    let step = offsets::constant_step(view, user);
                    let offset = address
                        .offset
                        .zip(step.as_ref())
                        .and_then(|(a, b)| a.checked_add(b.offset));
                    let extent = step.and_then(|step| offsets::size_of(view, step.field?));
                    Address { value, offset, extent }
                }
                Op::Store(_) if at.index == 0 => {
                    let target = interior::object_of(context.graph, user.operand(1));
                    let is_stack =
                        body.definition(target).is_some_and(|t| matches!(t.op, Op::Alloca { .. }));
                    slot.is_published |= !is_stack;
                    let loads = reloads(context, at.user).filter(|&load| seen.insert(load));
                    pending
                        .extend(loads.map(|load| Address { value: Value::Inst(load), ..address }));
                    continue;
                }
                _ if view.module.intrinsic_of(user) == Some(Intrinsic::GcRoot) => return None,
                _ => {
                    let kinds = kinds(context, at, user).into_iter();
                    slot.accesses.extend(kinds.map(|(kind, size)| {
                        let size = size.or(address.extent).unwrap_or(i64::MAX);
                        Access {
                            at,
                            kind,
                            bytes: address.offset.map(|start| start..start.saturating_add(size)),
                        }
                    }));
                    continue;
                }
            };
            pending.extend(seen.insert(at.user).then_some(onward));
        }
    }
    slot.accesses.sort_by_key(|access| context.graph.order_of(Value::Inst(access.at.user)));
    Some(slot)
}

/// The loads that give back what `store` put into a slot which nothing else writes or borrows.
fn reloads(context: &Context, store: InstId) -> impl Iterator<Item = InstId> {
    let body = context.view.body;
    let holder = body[store].operand(1);
    let is_load = |user: InstId| matches!(body[user].op, Op::Load(_));
    let users = context.users(holder).iter().map(|at| at.user);
    let is_private = body.definition(holder).is_some_and(|it| matches!(it.op, Op::Alloca { .. }))
        && users.clone().all(|user| user == store || is_load(user));
    users.take_while(move |_| is_private).filter(move |&user| user != store)
}

/// What `user` does through the address at `at`, in order, each with its size if that is known.
fn kinds(context: &Context, at: Use, user: &Inst) -> Vec<(Kind, Option<i64>)> {
    let view = context.view;
    let size = |value| offsets::size_of(view, view.type_of(value));
    match user.op {
        Op::Load(_) => vec![(Kind::Load, size(Value::Inst(at.user)))],
        Op::Store(_) => vec![(Kind::Store(user.operand(0)), size(user.operand(0)))],
        Op::AtomicRmw(..) | Op::CmpXchg(..) if at.index == 0 => {
            let new = user.operand(user.operands.len() - 1);
            vec![(Kind::Load, size(new)), (Kind::Store(new), size(new))]
        }
        Op::Call(_) => Vec::from_iter(call_kind(context, at, user)),
        _ => Vec::new(),
    }
}

fn call_kind(context: &Context, at: Use, call: &Inst) -> Option<(Kind, Option<i64>)> {
    let (view, module) = (context.view, context.view.module);
    let statepoint = Statepoint::of(module, call);
    if at.index >= call.args().len() {
        // Of a plain call's bundles, the rewrite keeps the slot only in the deopt state.
        let deopt = call.call()?.bundle_range(Symbol::DEOPT);
        let is_root = statepoint.is_some() || deopt.is_some_and(|range| range.contains(&at.index));
        return is_root.then_some((Kind::Root, None));
    }
    if let Some(intrinsic) = module.intrinsic_of(call).filter(|_| statepoint.is_none()) {
        let length =
            call.args().get(2).and_then(|length| module.as_int(length.value)?.try_into().ok());
        let is_local = |from: usize| {
            let source = call.args().get(from);
            source.is_none_or(|it| strip_casts(view, it.value, Stripping::Everything).is_local())
        };
        return match intrinsic.effects() {
            (_, Region::Slot, _) => Some((Kind::Clear, None)),
            (Region::Bytes(from), Region::Bytes(to), _) if to == at.index && is_local(from) => {
                Some((Kind::Fill, length))
            }
            (_, Region::Bytes(to), _) if to == at.index => Some((Kind::Clear, length)),
            (Region::Bytes(from), ..) if from == at.index => Some((Kind::CopyOut, length)),
            _ => None,
        };
    }
    let (callee, param) = match statepoint {
        Some(statepoint) => {
            (statepoint.target()?.value, at.index.checked_sub(Statepoint::FIRST_ARG)?)
        }
        None => (call.callee()?.value, at.index),
    };
    let declared =
        module.as_function(callee).map(|id| module.functions[id].attributes.param(param));
    let sets = [Some(call.call()?.attributes.param(at.index)), declared];
    let has = |names: &[&str]| {
        let mut attributes =
            sets.iter().flatten().flat_map(|&set| module.attribute_sets[set].iter());
        attributes.any(|attribute| names.contains(&&module.symbols[attribute.key()]))
    };
    let kind = match has(&["sret", "writeonly", "initializes"]) {
        true => Kind::Fill,
        false => Kind::Lend { may_write: !has(&["readonly", "readnone", "byval"]) },
    };
    Some((kind, None))
}
