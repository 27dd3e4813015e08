//! Follows every address wherever it goes, whatever its type: "may these bits depend on where an
//! object was, and has a safepoint passed since?"
//!
//! **Facts.** Each value, and each version of each region of memory, has [`bits::Bits`]: byte ranges
//! that may hold an [`bits::Address`]. An address only gets graver: from fresh to stale, from
//! doubtful to shown, from a known multiple of one object's address to any function of it.
//!
//! **Transfer.** An operation keeps the dependence of its operands unless it is known to cancel it
//! (`arithmetic`). Bits go stale when they are read in another epoch than they were defined in,
//! unless they are a GC pointer in a place that the collector updates. Facts are joined at phis,
//! and since every cycle has one, the solution is reached in bounded steps.
//!
//! **Uses.** Only then is each use looked at (`log`). One that relies on a stale address is a warning
//! if nothing on the trail is in doubt. Otherwise it makes the function unsure, as does an address
//! that goes where it cannot be followed.
//!
//! **Left to others.** A GC pointer in an SSA value is taken to be up to date. Where it is not, the
//! pointer states or the check of unwrapped calls say so.

mod accesses;
mod arithmetic;
mod bits;
mod bytes;
mod calls;
mod flow;
mod log;
mod memory;
mod operations;
mod refills;
mod report;
mod roots;
mod summary;
mod targets;
mod versions;

pub use summary::Summary;

use super::ReachableCode;
use super::finding::{Finding, MAX_FINDINGS};
use super::invocation::Invocation;
use super::safepoints::Safepoints;
use crate::analysis::{CallClass, Leaf, classify_call};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::*;
use crate::program::Runtime;
use crate::strategy::Strategy;
use flow::Flow;

/// One function, as it stands before the rewrite.
#[derive(Clone, Copy)]
pub struct Subject<'s, 'a> {
    pub graph: &'s ReachableCode<'a>,
    pub strategy: &'s Strategy,
    pub safepoints: &'s Safepoints,
    pub runtime: Option<&'s Runtime>,
    pub summaries: &'s dyn Fn(FunctionId) -> Option<&'s Summary>,
}

pub fn findings(subject: Subject) -> Vec<Finding> {
    let view = subject.graph.view;
    if !subject.may_hide_addresses() {
        return Vec::new();
    }
    let Some(flow) = Flow::solve(subject, false) else {
        let message = format!("`@{}` is too tangled for its addresses to be followed", view.name());
        let note = Diagnostic::unsure(Code::LimitExceeded, view.function.name_span, message);
        return vec![
            note.help("Split the function, or promote its stack slots with `mem2reg`.").into(),
        ];
    };
    let mut misuses: Vec<_> = flow.log.iter().flat_map(|log| log.misuses.values()).collect();
    misuses.sort_by_cached_key(|misuse| u32::from(!misuse.is_shown()));
    let more = misuses.len().checked_sub(MAX_FINDINGS).filter(|&more| more > 0).map(|more| {
        let message =
            format!("`@{}` has {more} more hidden addresses, which are not listed", view.name());
        Diagnostic::unsure(Code::LimitExceeded, view.function.name_span, message).into()
    });
    misuses
        .into_iter()
        .take(MAX_FINDINGS)
        .map(|misuse| report::finding(&flow, misuse))
        .chain(more)
        .collect()
}

/// Whether a value of this type could carry an address past the collector's notice.
pub fn is_raw(types: &Types, strategy: &Strategy, ty: TypeId) -> bool {
    match types[ty] {
        Type::Void | Type::Token | Type::Label | Type::Metadata => false,
        Type::Int(bits) => bits >= 32,
        _ => !strategy.is_gc_type(types, ty),
    }
}

impl<'s> Subject<'s, '_> {
    fn is_gc_type(&self, ty: TypeId) -> bool {
        self.strategy.is_gc_type(&self.graph.view.module.types, ty)
    }

    fn holds_gc_pointer(&self, ty: TypeId) -> bool {
        self.strategy.holds_gc_pointer(&self.graph.view.module.types, ty)
    }

    fn summary_of(&self, call: &Invocation) -> Option<&'s Summary> {
        let routine = call.routine(self.runtime);
        let takes_root = routine.is_some_and(|it| (0..call.args.len()).any(|at| it.takes_root(at)));
        (self.summaries)(call.known_body().filter(|_| !takes_root)?)
    }

    /// A GC pointer among the arguments of an unseen callee, whose raw result may be made from it.
    fn object_given_to(&self, call: &Invocation) -> Option<Value> {
        let view = self.graph.view;
        let may_derive = is_raw(&view.module.types, self.strategy, call.result)
            && !call.result_has(Symbol::NOALIAS)
            && call.callee().is_none_or(|callee| callee.intrinsic.is_none())
            && self.summary_of(call).is_none();
        let mut arguments = call.args.iter().map(|arg| arg.value);
        arguments.find(|&arg| may_derive && self.is_gc_type(view.type_of(arg)))
    }

    /// Memory from `malloc` and its like, at which no collector looks unless it is told to.
    fn is_native_allocation(&self, pointer: Value) -> bool {
        let view = self.graph.view;
        let call = view.body.definition(pointer).and_then(|inst| Invocation::of(view.module, inst));
        call.is_some_and(|call| {
            let is_library = classify_call(view, call.inst) == Some(CallClass::Leaf(Leaf::Library));
            view.module.types.is_pointer(call.result)
                && !self.is_gc_type(call.result)
                && (is_library || call.result_has(Symbol::NOALIAS))
        })
    }

    /// Most functions keep all their addresses in GC pointers, and need no more than this look.
    fn may_hide_addresses(&self) -> bool {
        let view = self.graph.view;
        let is_raw = |ty| is_raw(&view.module.types, self.strategy, ty);
        let hides = |inst: &Inst| match inst.op {
            Op::Alloca { .. } | Op::AtomicRmw(..) | Op::CmpXchg(..) => true,
            Op::Cast(_) => {
                self.is_gc_type(inst.ty) != self.is_gc_type(view.type_of(inst.operand(0)))
                    || inst.op == Op::Cast(CastOp::IntToPtr)
            }
            Op::Load(_) => !self.is_gc_type(inst.ty),
            Op::GetElementPtr(_) => {
                self.is_gc_type(inst.ty) && view.module.is_zero(inst.operand(0))
            }
            _ => Invocation::of(view.module, inst).is_some_and(|call| {
                let is_followed =
                    call.known_body().is_some() || call.is_asm() || call.is(Intrinsic::MaskedLoad);
                let mut types = call.signature.params.iter().chain([&call.result]);
                let gives_pointer = view.module.types.is_pointer(call.result);
                (is_followed && types.any(|&ty| is_raw(ty)))
                    || (gives_pointer && self.object_given_to(&call).is_some())
            }),
        };
        (0..view.body.params.len()).any(|param| targets::own_memory(view, param).is_some())
            || self.graph.insts().any(|(id, inst)| {
                hides(inst)
                    || (inst.call().is_some()
                        && is_raw(inst.ty)
                        && self.is_native_allocation(Value::Inst(id)))
            })
    }
}

/// The work that one function may take. It keeps the analysis linear.
struct Budget(usize);

impl Budget {
    fn for_body(body: &Body) -> Budget {
        Budget(200_000 + 200 * body.insts.len())
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        self.0.checked_sub(work).map(|left| self.0 = left)
    }
}
