//! Follows a pointer back to the value that decides its base: a base itself, or a merge.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::analysis::{Stripping, strip_one};
use crate::ir::*;
use crate::passes::editor::Editor;
use crate::strategy::Strategy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defining {
    Base(Value),
    Merge(InstId),
}

enum Lead {
    Follow(Value),
    Stop(Defining),
}

pub struct DefiningValues<'a> {
    pub strategy: &'a Strategy,
    known: FxHashMap<InstId, Defining>,
    stripped: FxHashMap<Value, Value>,
    /// Casts of unmanaged pointers and of null: the first are their own base, the others have none.
    pub foreign_casts: FxHashSet<InstId>,
}

impl<'a> DefiningValues<'a> {
    pub fn new(strategy: &'a Strategy) -> Self {
        let (known, stripped, foreign_casts) = Default::default();
        DefiningValues { strategy, known, stripped, foreign_casts }
    }

    pub fn of(&mut self, editor: &mut Editor, mut value: Value) -> Defining {
        let mut path = SmallVec::<[InstId; 8]>::new();
        let found = loop {
            let id = match value {
                Value::Inst(id) => id,
                Value::Const(_) => break Defining::Base(editor.zero(editor.type_of(value))),
                _ => break Defining::Base(value),
            };
            if let Some(&found) = self.known.get(&id) {
                break found;
            }
            match self.step(editor, id) {
                Lead::Stop(found) => break found,
                Lead::Follow(source) => value = source,
            }
            path.push(id);
        };
        self.known.extend(path.into_iter().map(|id| (id, found)));
        found
    }

    fn step(&mut self, editor: &mut Editor, id: InstId) -> Lead {
        let (view, value) = (editor.view(), Value::Inst(id));
        let (inst, types) = (&view.body[id], &view.module.types);
        let is_vector = types.is_vector(inst.ty);
        let own_base = Lead::Stop(Defining::Base(value));
        let crashes_on = match &inst.op {
            _ if inst.reason() == Some(Reason::Base) => return own_base,
            Op::GetElementPtr(_) | Op::Freeze => return Lead::Follow(inst.operand(0)),
            Op::Cast(CastOp::Bitcast) if changes_shape(view, inst) => {
                "a `bitcast` between a pointer and a vector"
            }
            Op::Cast(CastOp::Bitcast) if is_vector => return Lead::Follow(inst.operand(0)),
            Op::Cast(CastOp::AddrSpaceCast) if is_vector => "a vector `addrspacecast`",
            Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => {
                return self.through_cast(editor, id);
            }
            Op::Cast(CastOp::IntToPtr) if is_vector => "a vector `inttoptr`",
            Op::ExtractValue(_) if is_vector => "a vector taken out of an aggregate",
            Op::Alloca { .. } if !self.strategy.is_gc_type(types, inst.ty) => "an `alloca`",
            Op::Alloca { .. } => "an `alloca` in a managed address space",
            Op::LandingPad { .. } => "a `landingpad`, on which it may also hang",
            Op::VaArg => "a `va_arg`",
            Op::Call(call) if call.kind == CallKind::CallBr => "the result of a `callbr`",
            Op::Call(_) if view.module.intrinsic_of(inst) == Some(Intrinsic::PointerBase) => {
                return Lead::Follow(inst.operand(0));
            }
            _ if !is_merge(inst) => return own_base,
            _ if !is_vector && view.module.is_marked_as_base(inst) => return own_base,
            _ => return Lead::Stop(Defining::Merge(id)),
        };
        let is_bitcast = inst.op == Op::Cast(CastOp::Bitcast);
        if self.is_llvms_strategy() {
            let name = editor.text(value);
            let how = format!("can crash when it seeks the base of `{name}`, {crashes_on}");
            let way_around = if is_bitcast {
                "Use `extractelement` or `insertelement` instead."
            } else {
                "Pass the value through a function marked `\"gc-leaf-function\"`, and use its result \
                 in its place: `opt` takes that for a base, as this rewrite does the value itself."
            };
            editor.opt_fails(editor.body[id].span, &how, way_around);
        }
        if is_bitcast { Lead::Stop(Defining::Merge(id)) } else { own_base }
    }

    /// Whether `value` is `base` but for casts.
    pub fn strips_to(&mut self, view: FunctionView, value: Value, base: Value) -> bool {
        if !value.is_local() {
            return value == base;
        }
        let stripped = self.strip(view, value);
        let is_foreign = base.inst().is_some_and(|id| self.foreign_casts.contains(&id));
        stripped == if is_foreign { self.strip(view, base) } else { base }
            || (view.module.is_zero(base) && view.module.is_zero(stripped))
    }

    /// Remembers its answers, since a chain of casts can be as long as the function.
    fn strip(&mut self, view: FunctionView, mut value: Value) -> Value {
        let mut path = SmallVec::<[Value; 4]>::new();
        while let Some(source) = strip_one(view, value, Stripping::Everything) {
            path.push(value);
            value = self.stripped.get(&value).copied().unwrap_or(source);
        }
        self.stripped.extend(path.into_iter().map(|step| (step, value)));
        value
    }

    /// What `opt` does can be said only for the pointers that it tracks.
    pub fn is_llvms_strategy(&self) -> bool {
        self.strategy.address_spaces.as_deref() == Some(&[1])
    }

    /// A round trip through an unmanaged address space keeps the base.
    fn through_cast(&mut self, editor: &mut Editor, cast: InstId) -> Lead {
        let view = editor.view();
        let strategy = self.strategy;
        let is_managed = |value| strategy.is_gc_type(&view.module.types, view.type_of(value));
        let mut source_of = |cast: Value, source: Value| {
            Some(self.strip(view, cast)).filter(|&stripped| is_managed(stripped)).unwrap_or(source)
        };
        let mut pending = vec![source_of(Value::Inst(cast), view.body[cast].operand(0))];
        let (mut seen, mut roots) = (FxHashSet::default(), Vec::new());
        while let Some(value) = pending.pop() {
            let Some(inst) = view.body.definition(value) else {
                roots.push(value);
                continue;
            };
            match inst.op {
                _ if !seen.insert(value) => {}
                _ if is_managed(value) && pending.is_empty() && roots.is_empty() => {
                    roots.push(value)
                }
                Op::GetElementPtr(_) | Op::Freeze => pending.push(inst.operand(0)),
                Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) if !changes_shape(view, inst) => {
                    pending.push(source_of(value, inst.operand(0)));
                }
                Op::Phi | Op::Select if !is_managed(value) => {
                    pending.extend(merge_inputs(view, inst).map(|at| inst.operand(at)));
                }
                _ => roots.push(value),
            }
        }
        roots.dedup();
        if let [root] = roots[..]
            && is_managed(root)
        {
            return Lead::Follow(root);
        }
        self.foreign_casts.insert(cast);
        if roots.iter().all(|root| !root.is_local()) {
            return Lead::Follow(editor.zero(editor.body[cast].ty));
        }
        Lead::Stop(Defining::Base(Value::Inst(cast)))
    }
}

fn is_merge(inst: &Inst) -> bool {
    use Op::*;
    matches!(inst.op, Phi | Select | ExtractElement | InsertElement | ShuffleVector)
}

fn changes_shape(view: FunctionView, cast: &Inst) -> bool {
    let types = &view.module.types;
    types.is_vector(cast.ty) != types.is_vector(view.type_of(cast.operand(0)))
}

/// The positions of the operands whose pointers a merge passes on.
pub fn merge_inputs(view: FunctionView, merge: &Inst) -> impl Iterator<Item = usize> + use<> {
    match merge.op {
        Op::Phi => (0..merge.operands.len()).step_by(2),
        Op::Select => (1..3).step_by(1),
        Op::InsertElement => (0..2).step_by(1),
        Op::ShuffleVector if !is_broadcast(view, merge) => (0..2).step_by(1),
        _ => (0..1).step_by(1),
    }
}

/// Whether a shuffle keeps its length and repeats lane 0. As in LLVM, of either operand.
pub fn is_broadcast(view: FunctionView, shuffle: &Inst) -> bool {
    let module = view.module;
    let Type::Vector { len, .. } = module.types[shuffle.ty] else { return false };
    let lanes: Vec<_> = match module.constant(shuffle.operand(2)).map(|mask| &mask.kind) {
        _ if shuffle.ty != view.type_of(shuffle.operand(0)) => return false,
        Some(ConstantKind::Zero) => return true,
        Some(ConstantKind::Splat(lane)) => module.constants[*lane].as_int().into_iter().collect(),
        Some(ConstantKind::Aggregate(all)) => {
            all.iter().filter_map(|&lane| module.constants[lane].as_int()).collect()
        }
        _ => return false,
    };
    let repeats = |lane| !lanes.is_empty() && lanes.iter().all(|&other| other == lane);
    repeats(0) || repeats(len.into())
}
