//! How often a loop can go round.
//!
//! It aims to prove what LLVM's scalar evolution proves of everyday loops, and never more.

mod counter;
mod interval;
mod values;

use super::{Cfg, Dominators, Loop, Loops, Positions};
use crate::ir::*;
use counter::Counting;
use values::{Known, Values};

/// LLVM takes a loop for finite if the number of its trips fits into this many bits.
pub const COUNTED_BITS: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    /// The most times that control goes back to the header before it leaves.
    pub repeats: u64,
    /// The branch that then leaves.
    pub exit: InstId,
}

impl Bound {
    pub fn fits(self, bits: u32) -> bool {
        self.repeats.checked_shr(bits).unwrap_or(0) == 0
    }
}

/// For each of `loops`, its bound if one can be proved.
pub fn trip_bounds(
    view: FunctionView,
    cfg: &Cfg,
    dominators: &Dominators,
    loops: &Loops,
) -> Vec<Option<Bound>> {
    let (positions, may_stall) = (Positions::new(view.body), stalling(view, loops));
    let (mut bounds, mut known) = (vec![None; loops.all.len()], Known::default());
    // From the outside in, since a counter may be the limit of an inner loop.
    for (index, natural) in loops.all.iter().enumerate().rev() {
        let values = Values { view, known: &known };
        let may_stall = may_stall[index];
        let counting = Counting { values, cfg, positions: &positions, loops, natural, may_stall };
        let exits = passed_on_every_trip(dominators, loops, index);
        let bound = exits.filter_map(|block| counting.bound(block)).min_by_key(|it| it.repeats);
        let counters = bound.map(|bound| counting.counters(bound)).unwrap_or_default();
        known.extend(counters);
        bounds[index] = bound;
    }
    bounds
}

/// The loop's own blocks that dominate all its latches.
fn passed_on_every_trip<'a>(
    dominators: &'a Dominators,
    loops: &'a Loops,
    index: usize,
) -> impl Iterator<Item = BlockId> + 'a {
    let Loop { header, latches, .. } = &loops.all[index];
    let lowest = latches.iter().fold(latches[0], |block, &latch| {
        let mut above = std::iter::successors(Some(block), |&block| dominators.parent(block));
        above.find(|&above| dominators.dominates(above, latch)).unwrap_or(*header)
    });
    let next = move |&block: &BlockId| match loops.innermost(block) {
        Some(inner) if inner != index => dominators.parent(loops.all[inner].header),
        _ => dominators.parent(block).filter(|_| block != *header),
    };
    std::iter::successors(Some(lowest), next).filter(move |&it| loops.innermost(it) == Some(index))
}

/// For each loop, whether it holds an instruction that may throw or never end.
fn stalling(view: FunctionView, loops: &Loops) -> Vec<bool> {
    let module = view.module;
    let has = |inst, keyword| {
        let has = |key| module.call_attributes(inst).any(|set| set.has_keyword(key));
        module.symbols.get(keyword).is_some_and(has)
    };
    let may_stall = |inst| match (inst, module.intrinsic_of(inst).map(Intrinsic::effects)) {
        (&Inst { op: Op::Store(_), flags, .. }, _) => flags.contains(Flags::VOLATILE),
        (_, Some((_, writes, _))) if writes != Region::Anything => false,
        _ => inst.call().is_some() && !(has(inst, "nounwind") && has(inst, "willreturn")),
    };
    let mut stalling = vec![false; loops.all.len()];
    for (block, id) in view.body.walk() {
        if let Some(index) = loops.innermost(block) {
            stalling[index] |= may_stall(&view.body[id]);
        }
    }
    for (index, found) in loops.all.iter().enumerate() {
        if let Some(parent) = found.parent {
            stalling[parent] |= stalling[index];
        }
    }
    stalling
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{Mode, read};

    fn holds(predicate: &str, left: i8, right: i8) -> bool {
        let order = match predicate.starts_with('u') {
            true => (left as u8).cmp(&(right as u8)),
            false => left.cmp(&right),
        };
        match &predicate[predicate.len() - 2..] {
            "ne" => order.is_ne(),
            "lt" => order.is_lt(),
            "le" => order.is_le(),
            "gt" => order.is_gt(),
            _ => order.is_ge(),
        }
    }

    #[test]
    fn no_run_of_a_loop_exceeds_its_bound() {
        let (mut random, mut counted) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..1500 {
            let predicates = ["ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
            let predicate = random.choice(predicates).unwrap();
            let step = random.choice([1, 1, -1, 2, -2, 3, 8]).unwrap();
            let flag = random.choice(["", "nsw"]).unwrap();
            let tested = random.choice(["i", "next"]).unwrap();
            let [mask_a, mask_b] = [(); 2].map(|()| random.choice([0, 7, 127, -1]).unwrap());
            let [plus_a, plus_b] = [(); 2].map(|()| random.i8(..) >> random.u8(..8));
            let text = format!(
                "define void @f(i8 %a, i8 %b) {{
                entry:
                  %some_a = and i8 %a, {mask_a}
                  %start = add i8 %some_a, {plus_a}
                  %some_b = and i8 %b, {mask_b}
                  %limit = add i8 %some_b, {plus_b}
                  br label %loop
                loop:
                  %i = phi i8 [ %start, %entry ], [ %next, %loop ]
                  %next = add {flag} i8 %i, {step}
                  %more = icmp {predicate} i8 %{tested}, %limit
                  br i1 %more, label %loop, label %exit
                exit:
                  ret void
                }}"
            );
            let module = read(&text, Mode::Strict).module;
            let view = module.view(module.definitions().next().unwrap());
            let cfg = Cfg::new(view.body);
            let dominators = Dominators::new(&cfg);
            let bounds = trip_bounds(view, &cfg, &dominators, &Loops::new(&cfg, &dominators));
            let Some(bound) = bounds[0] else { continue };
            counted += 1;
            for _ in 0..20 {
                let mut i = (random.i8(..) & mask_a).wrapping_add(plus_a);
                let limit = (random.i8(..) & mask_b).wrapping_add(plus_b);
                let mut is_undefined = false;
                let goes_on = |_: &u64| {
                    let (next, wraps) = i.overflowing_add(step);
                    let value = if tested == "i" { i } else { next };
                    let stays = holds(predicate, value, limit);
                    is_undefined |= wraps && flag == "nsw" && (stays || tested == "next");
                    i = next;
                    stays
                };
                let repeats = (0..=256).take_while(goes_on).count() as u64;
                assert!(is_undefined || repeats <= bound.repeats, "{text}\n{bound:?}, {limit}");
            }
        }
        assert!(counted > 500, "{counted}");
    }
}
