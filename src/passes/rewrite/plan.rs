//! Decides, before any statepoint is built, what is live at each and what becomes of it.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::bases::Bases;
use super::liveness::{LIVE_OUT, Liveness, Stretch};
use super::remat::{self, Recipe};
use super::{Counts, Fate, Live, Options, Safepoint, Stage, order};
use crate::analysis::{Cfg, Positions, Table};
use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::*;
use crate::passes::editor::Editor;

/// Tracing gives up after this many blocks for each relocate that is allowed.
const STEPS_PER_RELOCATE: u64 = 10;
/// Up to here, tracing goes on even under a lower limit, so that the counts can be told.
const LEAST_WORK: u64 = 1_000_000;

pub struct Plan {
    pub safepoints: Vec<Safepoint>,
    /// The base of each value that is live somewhere, and of each copy made at a use.
    pub bases: FxHashMap<Value, Value>,
    pub recipes: IndexMap<Value, Recipe>,
    /// Each relocate and each copy made after a safepoint, with the value that it stands for.
    pub copies: Vec<(InstId, Value)>,
}

/// The values that are live somewhere, each with its part of `stretches`.
#[derive(Default)]
struct Traces {
    values: Vec<(Value, std::ops::Range<usize>)>,
    stretches: Vec<Stretch>,
}

impl Traces {
    fn iter(&self) -> impl Iterator<Item = (Value, &[Stretch])> {
        self.values.iter().map(|(value, range)| (*value, &self.stretches[range.clone()]))
    }
}

fn length(stretches: &[Stretch]) -> usize {
    stretches.iter().map(|stretch| stretch.safepoints().len()).sum()
}

pub fn make(
    editor: &mut Editor,
    cfg: &Cfg,
    finder: &mut Bases,
    calls: &[InstId],
    options: &Options,
) -> Result<Plan, Option<Counts>> {
    let trace =
        |editor: &mut Editor, finder: &Bases, earlier: Option<(&Traces, &FxHashMap<_, _>)>| {
            let liveness = Liveness::new(editor, cfg, calls, finder.strategy());
            let traces = trace_all(&editor.body, liveness, earlier, options.max_relocates);
            traces.ok_or_else(|| {
                editor.diagnostics.push(too_many(editor, None, options));
                None
            })
        };
    let first = trace(editor, finder, None)?;
    let mut bases = choose_bases(editor, cfg, finder, calls, &first);
    // Bases must be live with what derives from them, and twins keep their inputs alive.
    let traces = trace(editor, finder, Some((&first, &bases)))?;
    for (value, _) in traces.iter() {
        bases.entry(value).or_insert(value);
    }

    let live_counts = traces.iter().map(|(value, stretches)| (value, length(stretches)));
    let recipes = remat::choose(editor, live_counts, &bases, options);
    let decide = |value| {
        let base: Value = bases[&value];
        [1, 2].map(|edges| {
            let fate = match recipes.get(&value) {
                _ if !base.is_local() => Fate::ConstantBase,
                Some(recipe) => recipe.fate(edges, options),
                None => Fate::Relocated { cost: None },
            };
            Live { value, base, fate }
        })
    };
    let decisions: Vec<_> = traces.iter().map(|(value, _)| decide(value)).collect();
    let is_invoke: Vec<_> = calls.iter().map(|&call| editor.body[call].is_invoke()).collect();

    let relocates = count_relocates(&traces, &decisions, &is_invoke);
    let counts = Counts { statepoints: calls.len() as u64, relocates: relocates.iter().sum() };
    if counts.relocates > options.max_relocates {
        let mut worst: Vec<_> = relocates.into_iter().zip(calls).collect();
        worst.sort_by_cached_key(|&(count, _)| u32::MAX - count as u32);
        let mut error = too_many(editor, Some(counts), options);
        for &(count, &call) in worst.iter().take(3) {
            let label = format!("{count} relocates here");
            error = error.label(Role::Safepoint, editor.body[call].span, label);
        }
        editor.diagnostics.push(error);
        return Err(Some(counts));
    }
    let live = list(calls.len(), &traces, |index, at| decisions[index][usize::from(is_invoke[at])]);
    let safepoint =
        |(&call, live)| Safepoint { call, statepoint: None, live, live_without_bases: Vec::new() };
    let mut safepoints: Vec<_> = calls.iter().zip(live).map(safepoint).collect();
    if options.until == Stage::Bases {
        let lists = list(calls.len(), &first, |index, _| first.values[index].0);
        safepoints.iter_mut().zip(lists).for_each(|(at, list)| at.live_without_bases = list);
    }
    Ok(Plan { safepoints, bases, recipes, copies: Vec::new() })
}

/// `None` once the work is out of proportion to the `limit` on relocates.
fn trace_all(
    body: &Body,
    mut liveness: Liveness,
    earlier: Option<(&Traces, &FxHashMap<Value, Value>)>,
    limit: u64,
) -> Option<Traces> {
    let mut base_uses = Vec::new();
    if let Some((traces, bases)) = earlier {
        // Bases are listed in the order of what derives from them.
        let mut derived: Vec<_> =
            traces.iter().filter(|(value, _)| bases[value] != *value).collect();
        derived
            .sort_by_cached_key(|(_, stretches)| Reverse(stretches.iter().map(|at| at.rank).max()));
        for (place, (value, stretches)) in derived.into_iter().enumerate() {
            if let Some(row) = body.local_index(bases[&value]) {
                let uses = stretches.iter().map(|&stretch| liveness.base_use(stretch, place));
                base_uses.extend(uses.map(|found| (row as u32, found)));
            }
        }
    }
    let base_uses = Table::new(body.local_count(), &base_uses);
    let mut traces = Traces::default();
    for row in 0..body.local_count() {
        let start = traces.stretches.len();
        liveness.trace(row, &base_uses[row], &mut traces.stretches);
        if traces.stretches.len() > start {
            traces.values.push((body.local_at(row), start..traces.stretches.len()));
        }
        let work = (traces.stretches.len() as u64).max(liveness.steps / STEPS_PER_RELOCATE);
        if work > limit.max(LEAST_WORK) {
            return None;
        }
    }
    Some(traces)
}

/// LLVM takes a deopt input for a base, and the last safepoint at which a value is live decides.
fn choose_bases(
    editor: &mut Editor,
    cfg: &Cfg,
    finder: &mut Bases,
    calls: &[InstId],
    traces: &Traces,
) -> FxHashMap<Value, Value> {
    let mut as_deopt: FxHashMap<Value, Vec<u32>> = FxHashMap::default();
    for (index, &call) in calls.iter().enumerate() {
        for input in editor.body[call].bundle(Symbol::DEOPT).unwrap_or_default() {
            let safepoints = as_deopt.entry(input.value).or_default();
            if safepoints.last() != Some(&(index as u32)) {
                safepoints.push(index as u32);
            }
        }
    }
    let (mut questions, mut bases) = (Vec::new(), FxHashMap::default());
    for (value, stretches) in traces.iter() {
        let deopt = as_deopt.get(&value).map_or(&[][..], Vec::as_slice);
        let first_asked = stretches.iter().filter_map(|stretch| {
            let at = (stretch.first..stretch.end).find(|at| deopt.binary_search(at).is_err())?;
            Some(Question { at, rank: Reverse(stretch.rank), value })
        });
        questions.extend(first_asked.min());
        if deopt.last().copied() == stretches.iter().map(|stretch| stretch.end - 1).max() {
            bases.insert(value, value);
        }
    }
    questions.sort_unstable();
    break_ties_as_llvm(editor, cfg, finder, calls, &mut questions);
    for Question { value, .. } in questions {
        // Even a base that is overruled is sought, and leaves its twins behind.
        let base = finder.find(editor, value);
        if let Entry::Vacant(entry) = bases.entry(value) {
            finder.warn_if_foreign(editor, *entry.insert(base));
        }
    }
    editor.apply_order();
    bases
}

/// The first time that LLVM seeks the base of `value`: at which safepoint, and how early there.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Question {
    at: u32,
    rank: Reverse<u64>,
    value: Value,
}

/// Ranks do not order the values that are live out of a block. That matters only between merges.
fn break_ties_as_llvm(
    editor: &mut Editor,
    cfg: &Cfg,
    finder: &mut Bases,
    calls: &[InstId],
    questions: &mut [Question],
) {
    let is_tie = |a: &Question, b: &Question| a.at == b.at && b.rank.0 >= LIVE_OUT;
    let mut ties: Vec<_> = questions.chunk_by_mut(is_tie).filter(|tie| tie.len() > 1).collect();
    ties.retain(|tie| tie.iter().filter(|asked| finder.is_open(editor, asked.value)).count() > 1);
    if ties.is_empty() {
        return;
    }
    let Some(live_out) = order::live_out(editor.view(), cfg, calls, finder.strategy()) else {
        return;
    };
    let (body, positions) = (&editor.body, Positions::new(&editor.body));
    let mut places = vec![0; body.local_count()];
    for tie in ties {
        let block = positions[calls[tie[0].at as usize]].block;
        for (place, &row) in live_out[block.index()].iter().enumerate() {
            places[row as usize] = place;
        }
        tie.sort_by_cached_key(|asked| {
            body.local_index(asked.value).map_or(0, |row| places[row] as u32 + 1)
        });
    }
}

/// For each safepoint, in time that does not depend on the counts.
fn count_relocates(traces: &Traces, decisions: &[[Live; 2]], is_invoke: &[bool]) -> Vec<u64> {
    let mut changes = vec![[0i64; 2]; is_invoke.len() + 1];
    for ((_, stretches), decision) in traces.iter().zip(decisions) {
        for kind in (0..2).filter(|&kind| matches!(decision[kind].fate, Fate::Relocated { .. })) {
            for stretch in stretches {
                changes[stretch.first as usize][kind] += 1;
                changes[stretch.end as usize][kind] -= 1;
            }
        }
    }
    let mut live = [0, 0];
    let counts = changes.iter().zip(is_invoke).map(|(change, &is_invoke)| {
        live = [live[0] + change[0], live[1] + change[1]];
        if is_invoke { 2 * live[1] as u64 } else { live[0] as u64 }
    });
    counts.collect()
}

/// For each of `count` safepoints, `entry(index of the value, safepoint)` for each live value.
fn list<T: Clone>(count: usize, traces: &Traces, entry: impl Fn(usize, usize) -> T) -> Vec<Vec<T>> {
    let mut ordered = Vec::with_capacity(traces.stretches.len());
    for (index, (_, stretches)) in traces.iter().enumerate() {
        ordered.extend(stretches.iter().map(|&stretch| (stretch, index)));
    }
    ordered.sort_by_key(|(stretch, _)| Reverse(stretch.rank));
    let mut lengths = vec![0; count];
    traces.stretches.iter().flat_map(|it| it.safepoints()).for_each(|at| lengths[at] += 1);
    let mut lists = Vec::from_iter(lengths.into_iter().map(Vec::with_capacity));
    for (stretch, index) in ordered {
        stretch.safepoints().for_each(|at| lists[at].push(entry(index, at)));
    }
    lists
}

fn too_many(editor: &Editor, counts: Option<Counts>, options: &Options) -> Diagnostic {
    let (view, limit) = (editor.view(), options.max_relocates);
    let need = match counts {
        Some(Counts { statepoints, relocates }) => format!(
            "needs {relocates} relocates at {statepoints} statepoints, and only {limit} are allowed"
        ),
        None => format!(
            "keeps too many pointers live through too many blocks for the limit of {limit} relocates"
        ),
    };
    let message = format!("`@{}` {need}", view.name());
    Diagnostic::error(Code::LimitExceeded, view.function.name_span, message).help(
        "Each pointer is relocated at each call that it is live across. Split the function, or \
             mark calls that cannot collect with `\"gc-leaf-function\"`. On the command line, \
             `--max-relocates` raises the limit.",
    )
}
