//! Calls, returns and unwinding. A call that is no leaf collects once, before its callee begins.

use super::*;
use crate::analysis::{CallClass, classify_call};
use crate::ir::*;
use crate::strategy::Statepoints;

const MAX_DEPTH: usize = 10_000;

/// A call as it is meant, whether or not a statepoint wraps it.
pub(super) struct Invocation<'a> {
    pub id: InstId,
    pub inst: &'a Inst,
    /// `None` for a pointer that came from outside.
    pub callee: Option<FunctionId>,
    pub target: Operand,
    pub operands: &'a [Operand],
    pub args: Vec<Datum>,
    pub result: TypeId,
    pub collects: bool,
}

impl<'a> Machine<'a> {
    pub(super) fn call(&mut self, id: InstId, inst: &'a Inst) -> Flow<(Event, Datum)> {
        let mut call = self.invocation(id, inst)?;
        if let Some(result) = self.intrinsic(&call)? {
            self.collect_in(&call, &mut [])?;
            self.resume_after_call(&result)?;
            return Ok((Event::Computed, result));
        }
        self.check_arguments(&call)?;
        let (callee, args) = (call.callee, call.args.clone());
        self.tell_runtime(&call)?;
        let has_body = |&id: &FunctionId| self.module.functions[id].has_written_body();
        let (end, result) = match callee.filter(|id| has_body(id) && !self.is_bare_allocation(*id))
        {
            Some(function) => (self.enter(function, call)?, Datum::new()),
            None => self.call_outside(&mut call)?,
        };
        Ok((Event::Called { callee, args, end }, result))
    }

    fn invocation(&mut self, id: InstId, inst: &'a Inst) -> Flow<Invocation<'a>> {
        let code = self.code();
        let statepoint = Statepoint::of(self.module, inst);
        let wrapped = statepoint
            .and_then(|it| Some((it.target()?, it.call_args()?, it.target_signature()?.result)));
        let plain = (inst.callee().expect("it is a call"), inst.args(), inst.ty);
        let (target, operands, result) = wrapped.unwrap_or(plain);
        let collects = !matches!(classify_call(code.view, inst), Some(CallClass::Leaf(_)));
        match statepoint {
            Some(statepoint) => self.frame().stack_map = self.stack_map(id, statepoint)?,
            None if collects && code.strategy.statepoints == Statepoints::Unused => {
                let name = &code.strategy.name;
                let what =
                    format!("how the collector `{name}` finds its roots without statepoints");
                return not_modelled(what);
            }
            None => {}
        }
        let address = self.word(target)?;
        let callee = match address.provenance.map(|found| found.object) {
            Some(ObjectId::Global(name)) => self.module.function_named(name),
            // A statepoint that is to be patched needs no target.
            None if statepoint.is_some() => None,
            _ => self.locate(target, address, FaultKind::StaleRead).map(|_| None)?,
        };
        let args = operands.iter().map(|&operand| self.datum(operand)).collect::<Flow<_>>()?;
        let collects = self.collects_by_description(callee)?.unwrap_or(collects);
        Ok(Invocation { id, inst, callee, target, operands, args, result, collects })
    }

    /// The runtime reads the inputs of these bundles, so they escape as arguments do.
    pub(super) fn check_arguments(&mut self, call: &Invocation) -> Flow<()> {
        let bundles = [Symbol::DEOPT, Symbol::GC_TRANSITION].map(|tag| call.inst.bundle(tag));
        for &operand in call.operands.iter().chain(bundles.into_iter().flatten().flatten()) {
            let datum = self.datum(operand)?;
            self.check_fresh(operand, &datum, FaultKind::StaleEscape)?;
        }
        Ok(())
    }

    fn enter(&mut self, function: FunctionId, mut call: Invocation) -> Flow<CallEnd> {
        let Some(code) = self.program.code(function) else {
            let name = self.module.view(function).name();
            return not_modelled(format!("a call to `@{name}`, which has errors"));
        };
        let (signature, caller) = (code.view.signature(), self.code().view);
        let given = call.operands.iter().map(|operand| caller.type_of(operand.value));
        // Two modules may have their own names for one struct.
        let resolved = |ty| self.module.types.resolve(ty);
        if resolved(signature.result) != resolved(call.result)
            || !given.take(signature.params.len()).map(resolved).eq(signature
                .params
                .iter()
                .copied()
                .map(resolved))
        {
            return Err(Ending::Undefined("a call whose type is not that of its callee"));
        }
        if self.frames.len() == MAX_DEPTH {
            return not_modelled(format!("calls nested more than {MAX_DEPTH} deep"));
        }
        let mut args = std::mem::take(&mut call.args);
        self.collect_in(&call, &mut args)?;
        let args = args.into_iter().map(|datum| datum.into_iter().map(Word::anchored).collect());
        self.frames.push(Frame::new(code, args));
        Ok(CallEnd::Entered)
    }

    /// A function without a body changes nothing that the program wrote. How it ends, what it gives
    /// and what it leaves in a stack slot that it is lent are choices.
    fn call_outside(&mut self, call: &mut Invocation) -> Flow<(CallEnd, Datum)> {
        if let Some(result) = self.library_function(call)? {
            self.collect_in(call, &mut [])?;
            self.resume_after_call(&result)?;
            return Ok((CallEnd::Returned, result));
        }
        let module = self.module;
        let callee = call.callee.map(|id| &module.functions[id]);
        let has = |set: AttributeSetId, keyword| module.attribute_sets[set].has_keyword(keyword);
        let own = call.inst.call().map(|call| &call.attributes);
        let named = module.as_function(call.target.value).map(|id| &module.functions[id]);
        let attributes =
            || own.into_iter().chain(callee.into_iter().chain(named).map(|it| &it.attributes));
        let promises = |keyword| attributes().any(|all| has(all.function, keyword));
        let is_returned =
            |&at: &usize| callee.is_some_and(|it| has(it.attributes.param(at), Symbol::RETURNED));
        let returned = (0..call.args.len()).find(is_returned);
        let mut held = Vec::from_iter(returned.map(|index| call.args[index].clone()));
        self.collect_in(call, &mut held)?;

        for lent in call.args.iter().flatten().filter_map(|word| word.provenance) {
            let slot = self.memory.objects.get_mut(&lent.object);
            if let Some(slot) = slot.filter(|_| matches!(lent.object, ObjectId::Stack(_))) {
                slot.forget_made_up();
            }
        }

        let (span, never_returns) = (call.inst.span, promises(Symbol::NORETURN));
        self.spend(self.frames.len());
        let may_unwind =
            !promises(Symbol::NOUNWIND) && self.frames.iter().any(|frame| frame.pad().is_some());
        if may_unwind && self.choose_to_unwind(span, never_returns) {
            return self.unwind().map(|()| (CallEnd::Unwound, Datum::new()));
        }
        if never_returns {
            return Err(Ending::Left);
        }
        let topic =
            callee.map_or("call".into(), |callee| format!("@{}", &module.symbols[callee.name]));
        let zeros = self.parts(call.result)?;
        let fits = |datum: &Datum| {
            datum.iter().map(|word| word.ty).eq(zeros.iter().map(|part| part.zero.ty))
        };
        let gives = |keyword| attributes().any(|all| has(all.result, keyword));
        let result = match (held.pop().filter(fits), &*zeros) {
            (Some(returned), _) => returned,
            (_, [only]) if let Some(object) = self.allocate(call, only.zero)? => [object].into(),
            (_, [only]) if gives(Symbol::NOALIAS) && module.types.is_pointer(only.zero.ty) => {
                [self.make_up_allocation(&topic, span, only.zero, !gives(Symbol::NONNULL))].into()
            }
            _ => self.make_up(&topic, span, call.result)?,
        };
        self.resume_after_call(&result)?;
        Ok((CallEnd::Returned, result))
    }

    /// The stack map has been kept up to date until now, and is no longer.
    fn close_stack_map(&mut self) {
        let frame = self.frame();
        frame.relocated.extend(std::mem::take(&mut frame.stack_map).pointers);
    }

    fn resume_after_call(&mut self, result: &Datum) -> Flow<()> {
        self.close_stack_map();
        let id = self.frame().current();
        self.define(id, result);
        let normal = self.code().view.body[id].successors().next();
        normal.map_or(Ok(()), |normal| self.jump(normal))
    }

    /// Fails with `ending` if there is no caller.
    fn pop_frame(&mut self, ending: impl FnOnce() -> Ending) -> Flow<()> {
        if self.frames.len() == 1 {
            return Err(ending());
        }
        for (_, slot) in self.frames.pop().into_iter().flat_map(|frame| frame.slots) {
            self.memory.objects.remove(&slot);
            self.records.roots.retain(|&(object, _), _| object != slot);
        }
        Ok(())
    }

    pub(super) fn return_from_call(&mut self, operand: Option<Operand>) -> Flow<Event> {
        let mut result = Datum::new();
        if let Some(operand) = operand {
            result.extend(self.datum(operand)?.into_iter().map(Word::anchored));
            self.check_fresh(operand, &result, FaultKind::StaleEscape)?;
        }
        self.pop_frame(|| Ending::Returned(result.clone()))?;
        self.resume_after_call(&result)?;
        Ok(Event::Returned(result))
    }

    pub(super) fn unwind_to_caller(&mut self) -> Flow<()> {
        self.pop_frame(|| Ending::Unwound)?;
        self.unwind()
    }

    /// Leaves frames until one waits in an invoke.
    fn unwind(&mut self) -> Flow<()> {
        loop {
            if let Some(pad) = self.frame().pad() {
                self.close_stack_map();
                return self.jump(pad);
            }
            self.pop_frame(|| Ending::Unwound)?;
        }
    }
}

impl Frame<'_> {
    /// Where it goes if the call in which it waits unwinds.
    fn pad(&self) -> Option<BlockId> {
        self.code.view.body[self.current()].successors().nth(1)
    }
}
