//! What a function does with the addresses that it is given, and what it gives back.
//!
//! The function is analysed once, with a placeholder for each input. A caller then replays the uses
//! on what it really passes.

use rustc_hash::FxHashSet;

use super::Subject;
use super::bits::{ALIGNMENT, Address, Bits, Cell, Doubt, Kind, Stale, Story};
use super::bytes::{Bytes, FAR};
use super::flow::Flow;
use super::log::Usage;
use super::operations::unmanaged;
use super::targets::Target;
use crate::ir::*;
use crate::verify::Use;
use crate::verify::invocation::Invocation;

/// Past this many uses of its inputs, a function is treated like one that is only declared.
const MAX_USES: usize = 256;

/// A number is the position of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    Value(usize),
    Behind(usize, Bytes),
}

#[derive(Clone, PartialEq)]
pub struct Summary {
    inputs: Vec<Input>,
    /// Each with whether a safepoint comes first.
    uses: Vec<(Input, Usage, bool)>,
    returned: Bits,
    written: Vec<Written>,
}

/// What a function leaves behind one of its parameters.
#[derive(Clone, PartialEq)]
struct Written {
    param: usize,
    /// What it is sure to overwrite.
    cleared: Vec<Bytes>,
    bits: Bits,
}

impl Summary {
    pub fn of(subject: Subject) -> Option<Summary> {
        let mut flow = Flow::solve(subject, true)?;
        let log = flow.log.take().filter(|log| log.input_uses.len() <= MAX_USES)?;
        let uses = log
            .input_uses
            .iter()
            .map(|&(input, usage, is_late)| (flow.inputs[input as usize], usage, is_late));
        let written = log.left.into_iter().filter_map(|(region, bits)| {
            let Value::Param(param) = region else { return None };
            let own = flow.inputs.get_index_of(&Input::Behind(param.index(), Bytes::ALL))?;
            let (kept, new): (Vec<_>, Vec<_>) =
                bits.0.into_iter().partition(|cell| cell.address.kind == Kind::Input(own as u32));
            let mut cleared = Bits::of(FAR, [Address::new(Kind::Unknown, region)]);
            kept.iter().for_each(|cell| {
                cleared
                    .clear(Bytes::new(cell.bytes.at.first, cell.bytes.end() - cell.bytes.at.first))
            });
            let cleared = cleared.0.iter().map(|cell| cell.bytes).collect();
            let is_copy = flow.is_param_with(region, Symbol::BYVAL);
            (!is_copy).then_some(Written { param: param.index(), cleared, bits: Bits(new) })
        });
        let (uses, written) = (uses.collect(), written.collect());
        Some(Summary { uses, written, returned: log.returned, inputs: Vec::from_iter(flow.inputs) })
    }

    /// Whether the function may keep an argument beyond the call.
    pub fn may_keep(&self, param: usize) -> bool {
        self.uses
            .iter()
            .any(|&(input, usage, _)| (input, usage) == (Input::Value(param), Usage::Leaked))
    }
}

impl Flow<'_, '_> {
    /// Gives what is known of the call's result.
    pub fn replay(
        &mut self,
        id: InstId,
        call: &Invocation,
        summary: &Summary,
        roots: &FxHashSet<Value>,
    ) -> Bits {
        let at = |param| Use { user: id, index: call.first_arg + param };
        let replay = Replay { id, call, summary, roots };
        for param in 0..call.args.len() {
            let bits = self.operand_to_keep(at(param));
            let is_variadic = call.signature.params.len() <= param;
            if is_variadic
                || self
                    .view
                    .module
                    .types
                    .address_space(self.view.type_of(call.args[param].value))
                    .is_some()
            {
                self.hand_on(at(param), &bits, is_variadic);
            }
        }
        for &(input, usage, is_late) in
            summary.uses.iter().filter(|_| self.log.is_some()).collect::<Vec<_>>()
        {
            let (Input::Value(param) | Input::Behind(param, _)) = input;
            let bits = match usage {
                Usage::Kept => self.kept_by_callee(&replay, param),
                _ => self.actual(&replay, input, is_late),
            };
            self.rely(at(param), &bits, usage);
        }
        let mut returned = self.substitute(&replay, &summary.returned);
        returned
            .0
            .retain(|cell| cell.address.kind != Kind::Managed || cell.address.story.slot.is_some());
        let written: Vec<_> =
            summary.written.iter().map(|it| self.substitute(&replay, &it.bits)).collect();
        self.collect(id, roots);
        for (Written { param, cleared, .. }, bits) in summary.written.iter().zip(written) {
            let pointee = self.targets.of(call.args[*param].value);
            // What is sure on returning is not on unwinding.
            let is_sure = pointee.certain().is_some() && !call.inst.is_invoke();
            for &Target { region, at } in &pointee.targets {
                for hole in cleared {
                    self.overwrite(
                        Target { region, at: at.plus(hole.at) },
                        hole.len,
                        &Bits::default(),
                        is_sure,
                    );
                }
                let mut laid = self.laid_down(id, region, &bits);
                for address in laid
                    .addresses_mut()
                    .filter(|it| it.kind != Kind::Raw && it.story.origin == Value::Inst(id))
                {
                    address.story.slot = Some(region);
                    address.stale = address.stale.filter(|_| !roots.contains(&region));
                }
                self.overwrite(Target { region, at }, 0, &laid, false);
            }
            if pointee.elsewhere {
                self.rely(
                    at(*param),
                    &Bits::of(1, bits.addresses().filter(|it| it.kind != Kind::Managed)),
                    Usage::Leaked,
                );
            }
        }
        self.retype(at(0), returned, call.result)
    }

    /// What the caller passes as `input`, at the callee's start or, if `is_late`, after it has collected.
    fn actual(&mut self, replay: &Replay, input: Input, is_late: bool) -> Bits {
        let Replay { id, call, roots, .. } = *replay;
        let places = match input {
            Input::Value(param) => {
                vec![(None, self.read(Use { user: id, index: call.first_arg + param }))]
            }
            Input::Behind(param, bytes) => {
                let targets = self.targets.of(call.args[param].value).targets.into_iter();
                targets
                    .map(|it| {
                        (
                            Some(it.region),
                            self.contents[&it.region].slice(it.at.plus(bytes.at).bytes(bytes.len)),
                        )
                    })
                    .collect()
            }
        };
        let mut actual = Bits::default();
        for (region, mut bits) in places {
            let is_found = region.is_none_or(|region| roots.contains(&region));
            for address in bits
                .addresses_mut()
                .filter(|it| it.stale.is_none() && !(is_found && it.kind == Kind::Managed))
            {
                // The collector may run as the call begins, as it does where a poll is placed.
                match self
                    .stale_at(id)
                    .filter(|_| is_late || !matches!(address.kind, Kind::Unknown | Kind::Filled))
                {
                    Some(stale) if is_late => *address = self.aged(*address, stale, region),
                    Some(stale) => {
                        *address =
                            self.aged(address.doubted(Doubt::MaybeNoCollection), stale, region)
                    }
                    None => {}
                }
            }
            actual.add(bits.0, None);
        }
        actual
    }

    /// A stale GC pointer in each slot that is passed as `param`, and is no root.
    fn kept_by_callee(&mut self, Replay { id, call, roots, .. }: &Replay, param: usize) -> Bits {
        let mut bits = Bits::default();
        for Target { region, .. } in self.targets.of(call.args[param].value).targets {
            let mut address = Address::new(Kind::Managed, Value::Inst(*id));
            address.story.slot = Some(region);
            let stale = self.stale_at(*id).filter(|_| !roots.contains(&region));
            bits.add(
                Bits::of(1, stale.map(|stale| self.aged(address, stale, Some(region)))).0,
                None,
            );
        }
        bits
    }

    /// The callee's `bits` in the caller's terms.
    fn substitute(&mut self, replay: &Replay, bits: &Bits) -> Bits {
        let (mut result, mut real_inputs) = (Bits::default(), FxHashSet::default());
        for &Cell { bytes, address } in &bits.0 {
            let Kind::Input(input) = address.kind else {
                let own = self.made_by_callee(replay, address);
                result.add(own.map(|address| Cell { bytes, address }), None);
                continue;
            };
            let is_copy = address.scale == Some(ALIGNMENT);
            let mut actual =
                self.actual(replay, replay.summary.inputs[input as usize], address.stale.is_some());
            real_inputs.extend(actual.real().map(|_| input));
            for it in actual.addresses_mut().filter(|_| !is_copy) {
                let scale = it.scale.zip(address.scale).map(|(a, b)| i128::from(a) * i128::from(b));
                let scale =
                    scale.filter(|it| it % i128::from(ALIGNMENT) == 0 && it.abs() < 1 << 32);
                *it = Address {
                    scale: scale.map(|it| it as i64 / ALIGNMENT),
                    keeps_tag: false,
                    ..unmanaged(*it, replay.id)
                };
            }
            match is_copy && actual.0.iter().all(|cell| cell.bytes.end() <= bytes.len) {
                true => result.add(actual.moved_by(bytes.at), None),
                false => {
                    result.add(actual.addresses().map(|address| Cell { bytes, address }), None)
                }
            }
        }
        // The callee may have taken one from the other.
        for address in
            result.addresses_mut().filter(|it| real_inputs.len() > 1 && it.scale.is_none())
        {
            *address = address.doubted(Doubt::MaybeCancelled);
        }
        result
    }

    fn made_by_callee(
        &mut self,
        Replay { id, call, .. }: &Replay,
        address: Address,
    ) -> Option<Address> {
        let argument = |value| {
            if let Value::Param(param) = value {
                Some(call.args[param.index()].value)
            } else {
                None
            }
        };
        let passed = argument(address.object).and_then(|arg| self.bits_of(arg)?.real());
        let mut made = Address::new(address.kind, Value::Inst(*id));
        made.story = Story {
            pointer: address.story.pointer.and_then(argument),
            is_presumed: address.story.is_presumed,
            ..made.story
        };
        (made.object, made.scale, made.doubt) =
            (passed.map_or(made.object, |it| it.object), address.scale, address.doubt);
        let stale =
            address.stale.and(self.stale_at(*id)).map(|stale| Stale { generation: None, ..stale });
        (address.kind != Kind::Unknown)
            .then(|| stale.map_or(made, |stale| self.aged(made, stale, None)))
    }
}

#[derive(Clone, Copy)]
struct Replay<'r> {
    id: InstId,
    call: &'r Invocation<'r>,
    summary: &'r Summary,
    /// The slots that the call lists for the collector.
    roots: &'r FxHashSet<Value>,
}
