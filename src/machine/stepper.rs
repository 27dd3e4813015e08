//! The state of a run, and the execution of one instruction.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::access::Part;
use super::choices::Chooser;
use super::collector::StackMap;
use super::constants::block_address;
use super::memory::Memory;
use super::runtime::Records;
use super::*;
use crate::ir::*;
use crate::source::Span;
use crate::syntax::value_text;

/// How many words a step may touch on average, collections included, so that the step limit bounds
/// time and memory too.
const WORK_PER_STEP: u64 = 16;
const MIN_WORK: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub struct Options {
    pub max_steps: u64,
    /// Without the collector, a run shows what the program means.
    pub collects: bool,
}

pub struct Frame<'a> {
    pub code: &'a Code<'a>,
    pub block: BlockId,
    /// The position in the block of the instruction that runs next.
    pub next: usize,
    /// A statepoint's value is the result of the call that it wraps.
    pub values: IndexMap<Value, Datum>,
    pub stack_map: StackMap,
    /// What each `gc.relocate` gives, as its statepoint left it.
    pub relocated: FxHashMap<InstId, Datum>,
    /// Each stack slot with its `alloca`.
    pub slots: Vec<(InstId, ObjectId)>,
    /// The inputs of the phis that are yet to run, the last first.
    incoming: Vec<Datum>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(code: &'a Code<'a>, args: impl IntoIterator<Item = Datum>) -> Self {
        let body = code.view.body;
        Frame {
            code,
            block: body.entry().expect("code has a body"),
            next: 0,
            values: body.params.iter().map(|(id, _)| Value::Param(id)).zip(args).collect(),
            stack_map: StackMap::default(),
            relocated: FxHashMap::default(),
            slots: Vec::new(),
            incoming: Vec::new(),
        }
    }

    /// The instruction that is running or, in a caller, that waits.
    pub(super) fn current(&self) -> InstId {
        self.code.view.body[self.block].insts[self.next - 1]
    }
}

pub struct Machine<'a> {
    pub program: &'a Program<'a>,
    /// The outermost first. It stays when the run ends.
    pub frames: Vec<Frame<'a>>,
    pub memory: Memory,
    pub steps: u64,
    /// The instruction that ran last or, before any has, the first.
    pub site: Site,
    /// Where and at which step each collection took place.
    pub safepoints: Vec<(Site, u64)>,
    pub ending: Option<Ending>,
    /// What the program has printed.
    pub output: Vec<u8>,
    pub records: Records,
    pub(super) module: &'a Module,
    pub(super) options: Options,
    pub(super) chooser: Chooser<'a>,
    /// The objects made from bare numbers since the last collection.
    pub(super) conjured: FxHashMap<u128, ObjectId>,
    /// That of the step under way.
    pub(super) collection: Option<Collection>,
    pub(super) parts: FxHashMap<TypeId, Rc<[Part]>>,
    pub(super) constants: FxHashMap<ConstId, Datum>,
    pub(super) alias_depth: u32,
    /// The instructions that have produced a stale address, with its object and epoch.
    stale_results: FxHashSet<(ObjectId, u32, Span)>,
    /// The condition of a `select`'s twin and how it was taken, which the `select` must follow.
    twin_choice: Option<(Value, Word)>,
    work: u64,
}

impl<'a> Machine<'a> {
    /// Of a word that is kept, as against one that is only looked at.
    pub(super) const COST_OF_WORD: usize = 4;

    pub fn new(
        program: &'a Program<'a>,
        entry: &'a Code<'a>,
        choices: &'a Choices,
        options: Options,
    ) -> Self {
        let (view, frame) = (entry.view, Frame::new(entry, []));
        let mut machine = Machine {
            program,
            site: Site { function: view.id, inst: view.body[frame.block].insts[0] },
            frames: vec![frame],
            memory: Memory::default(),
            steps: 0,
            safepoints: Vec::new(),
            ending: None,
            output: Vec::new(),
            records: Records::default(),
            module: program.module,
            options,
            chooser: Chooser::new(choices),
            conjured: FxHashMap::default(),
            collection: None,
            parts: FxHashMap::default(),
            constants: FxHashMap::default(),
            alias_depth: 0,
            stale_results: FxHashSet::default(),
            twin_choice: None,
            work: 0,
        };
        let arguments = view.body.params.iter().try_for_each(|(id, param)| {
            let datum =
                machine.make_up(&value_text(view, Value::Param(id)), param.span, param.ty)?;
            machine.frame().values.insert(Value::Param(id), datum);
            Ok(())
        });
        machine.ending = arguments.err();
        machine
    }

    /// How many collections have taken place.
    pub fn epoch(&self) -> u32 {
        self.safepoints.len() as u32
    }

    /// Runs one instruction, unless the run has ended.
    pub fn step(&mut self) -> Option<Executed> {
        if self.ending.is_some() {
            return None;
        }
        let view = self.code().view;
        let id = loop {
            let frame = self.frame();
            frame.next += 1;
            if !view.body[frame.current()].is_debug_record() {
                break frame.current();
            }
        };
        self.steps += 1;
        self.site = Site { function: view.id, inst: id };
        let (event, result) = self.execute(id, &view.body[id]).unwrap_or_else(|ending| {
            self.ending = Some(ending);
            (Event::Ended, Datum::new())
        });
        let max_work = self.options.max_steps.saturating_mul(WORK_PER_STEP).max(MIN_WORK);
        if self.steps >= self.options.max_steps || self.work > max_work {
            let ending = self.starved().unwrap_or(Ending::OutOfSteps);
            self.ending.get_or_insert(ending);
        }
        Some(Executed { site: self.site, event, result, collection: self.collection.take() })
    }

    /// Where each frame stands, the innermost first.
    pub fn backtrace(&self) -> impl Iterator<Item = Site> {
        let waiting = |frame: &Frame| Site { function: frame.code.view.id, inst: frame.current() };
        let (innermost, callers) = self.frames.split_last().expect("the outermost frame stays");
        let next =
            || innermost.code.view.body[innermost.block].insts[innermost.next.saturating_sub(1)];
        let function = innermost.code.view.id;
        let own = if self.site.function == function {
            self.site
        } else {
            Site { function, inst: next() }
        };
        [own].into_iter().chain(callers.iter().rev().map(waiting))
    }

    pub fn finish(&mut self) -> &Ending {
        while self.step().is_some() {}
        self.ending.as_ref().expect("only an ending stops the steps")
    }

    /// The steps taken or, if they were unusually dear, as many ordinary ones as would cost the same.
    pub(super) fn effort(&self) -> u64 {
        self.steps.max(self.work / WORK_PER_STEP)
    }

    /// The instructions through which the stale address in `word` has come, in the order of the text.
    pub fn trail(&self, word: Word) -> Vec<Span> {
        let wanted = word.provenance.map(|found| (found.object, found.epoch));
        let same = self.stale_results.iter().filter(|&&(id, epoch, _)| Some((id, epoch)) == wanted);
        let mut spans: Vec<_> = same.map(|&(.., span)| span).collect();
        spans.sort();
        spans
    }

    fn execute(&mut self, id: InstId, inst: &'a Inst) -> Flow<(Event, Datum)> {
        let (event, result) = match inst.op {
            Op::Call(_) => return self.call(id, inst),
            _ if inst.is_terminator() => return Ok((self.leave_block(inst)?, Datum::new())),
            Op::Load(_) | Op::Store(_) | Op::CmpXchg(..) | Op::AtomicRmw(..) => {
                self.access(inst)?
            }
            _ => (Event::Computed, self.compute(id, inst)?),
        };
        self.define(id, &result);
        Ok((event, result))
    }

    fn compute(&mut self, id: InstId, inst: &'a Inst) -> Flow<Datum> {
        let operands = &inst.operands;
        match inst.op {
            Op::Phi => Ok(self.frame().incoming.pop().expect("the edge gave each phi its input")),
            Op::Fence(_) | Op::CatchPad | Op::CleanupPad => Ok(Datum::new()),
            Op::LandingPad { .. } => self.make_up("exception", inst.span, inst.ty),
            Op::Alloca { .. } => {
                let slot = self.memory.allocate(ObjectId::Stack);
                self.frame().slots.push((id, slot));
                Ok([self.parts(inst.ty)?[0].zero.pointing_at(slot, 0)].into())
            }
            Op::Select
                if !self.module.types.is_vector(self.code().view.type_of(operands[0].value)) =>
            {
                let condition = match self.twin_choice.take() {
                    Some((tested, followed)) if tested == operands[0].value => followed,
                    _ => self.condition(inst)?,
                };
                if self.module.is_marked_as_base(inst) {
                    self.twin_choice = Some((operands[0].value, condition));
                }
                self.datum(operands[if condition.bits == 1 { 1 } else { 2 }])
            }
            Op::Freeze => {
                let words = self.datum(operands[0])?.into_iter();
                words.map(|word| self.freeze(inst, word)).collect()
            }
            Op::Cast(CastOp::IntToPtr) => {
                let words = self.evaluate(&inst.op, inst.ty, operands)?.into_iter();
                Ok(words.map(|word| self.as_pointer_if_one(word)).collect())
            }
            _ => self.evaluate(&inst.op, inst.ty, operands),
        }
    }

    fn freeze(&mut self, inst: &Inst, word: Word) -> Flow<Word> {
        match word.undefined && self.module.types.int_width(word.ty).is_some() {
            true => self.make_up_word("undef", inst.span, word),
            false => Ok(Word { undefined: false, ..word }),
        }
    }

    /// The first operand, on which `inst` decides.
    fn condition(&mut self, inst: &Inst) -> Flow<Word> {
        let word = self.word(inst.operands[0])?;
        self.freeze(inst, word)
    }

    fn leave_block(&mut self, inst: &'a Inst) -> Flow<Event> {
        let (operands, mut targets) = (&inst.operands, inst.successors());
        let target = match inst.op {
            Op::Ret => return self.return_from_call(operands.first().copied()),
            Op::Unreachable => return Err(Ending::Undefined("`unreachable`")),
            Op::Br if operands.len() == 3 && operands[1].value != operands[2].value => {
                targets.nth(usize::from(self.condition(inst)?.bits == 0))
            }
            Op::Switch => {
                let value = self.condition(inst)?;
                self.spend(operands.len() / 16);
                let matches =
                    |case: &&[Operand]| self.module.as_int(case[0].value) == Some(value.signed());
                let case = operands[2..].chunks_exact(2).find(matches);
                case.map_or(operands[1], |case| case[1]).value.block()
            }
            Op::IndirectBr => {
                let (address, body) = (self.word(operands[0])?, self.code().view.body);
                let found = targets.find(|&block| block_address(body[block].name) == address.bits);
                Some(found.ok_or(Ending::Undefined("a jump to a block that is not listed"))?)
            }
            Op::CatchSwitch { unwinds_to_block } => {
                let outer = unwinds_to_block.then(|| targets.next_back()).flatten();
                targets.find(|_| self.choose_flag("catch", inst.span, true)).or(outer)
            }
            _ => targets.next(),
        };
        match target {
            Some(target) => self.jump(target).map(|()| Event::Jumped(target)),
            None => self.unwind_to_caller().map(|()| Event::Unwound),
        }
    }

    /// Reads the inputs of all phis before any of them runs, since they take effect together.
    pub(super) fn jump(&mut self, target: BlockId) -> Flow<()> {
        let (body, from) = (self.code().view.body, self.frame().block);
        let mut incoming = Vec::new();
        for &phi in body.phis(target).iter().rev() {
            self.spend(body[phi].operands.len() / 16);
            let input = body[phi].incoming().find(|&(_, block)| block == from);
            incoming.push(self.datum(input.expect("a phi covers every predecessor").0)?);
        }
        let frame = self.frame();
        (frame.block, frame.next, frame.incoming) = (target, 0, incoming);
        Ok(())
    }

    pub(super) fn define(&mut self, id: InstId, datum: &Datum) {
        let (span, epoch) =
            (self.program.span(Site { function: self.code().view.id, inst: id }), self.epoch());
        let stale = datum.iter().filter_map(|word| word.provenance).filter(|p| p.is_stale(epoch));
        self.stale_results.extend(stale.map(|found| (found.object, found.epoch, span)));
        self.spend(datum.len() * Self::COST_OF_WORD);
        self.frame().values.insert(Value::Inst(id), datum.clone());
    }

    pub(super) fn datum(&mut self, operand: Operand) -> Flow<Datum> {
        let datum = match operand.value {
            Value::Const(id) => self.constant(id)?,
            local => match self.frame().values.get(&local) {
                Some(datum) => datum.clone(),
                None => return not_modelled("a value that is used before it is defined"),
            },
        };
        self.spend(datum.len());
        Ok(datum)
    }

    /// The value of an operand that must be a scalar.
    pub(super) fn word(&mut self, operand: Operand) -> Flow<Word> {
        match self.datum(operand)?[..] {
            [word] => Ok(word),
            _ => not_modelled("a vector or an aggregate in this place"),
        }
    }

    /// An integer that holds an old address may be a hash, so only pointers count.
    pub(super) fn check_fresh(
        &self,
        operand: Operand,
        datum: &[Word],
        fault: FaultKind,
    ) -> Flow<()> {
        let is_stale =
            |word: &&Word| word.is_stale(self.epoch()) && self.module.types.is_pointer(word.ty);
        datum.iter().find(is_stale).map_or(Ok(()), |&word| fault.at(operand, word))
    }

    pub(super) fn is_managed(&self, word: Word) -> bool {
        self.code().strategy.is_gc_type(&self.module.types, word.ty)
    }

    pub(super) fn code(&self) -> &'a Code<'a> {
        self.frames.last().expect("the outermost frame stays").code
    }

    pub(super) fn frame(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("the outermost frame stays")
    }

    pub(super) fn spend(&mut self, work: usize) {
        self.work += work as u64;
    }
}
