//! What must hold of every generated program. `PROGRAMS=10000` tries more of them than CI does.

use fastrand::Rng;

use crate::api::run::MAX_STEPS;
use crate::api::run::Setup;
use crate::api::{Settings, Verdict};
use crate::driver::{Limits, Session, check, rewrite};
use crate::generator::{Shape, generate, laundering};
use crate::machine::{Choices, Ending, Event, Machine, Options, Word};
use crate::story::PreparedRun;

const RUNS_OF_EACH: usize = 3;
const MUTANTS_OF_EACH: usize = 4;

fn seeds(usual: u64) -> std::ops::RangeInclusive<u64> {
    1..=std::env::var("PROGRAMS").map_or(usual, |count| count.parse().unwrap())
}

fn programs() -> impl Iterator<Item = (u64, String)> {
    seeds(30).map(|seed| (seed, generate(Shape::Mixed, seed, 1.0)))
}

fn open(text: &str) -> Session {
    Session::new(text, &Settings::default(), Limits::COMMAND_LINE)
}

fn first_function(as_written: bool) -> Setup {
    Setup { function: Some("f0".into()), as_written, ..Setup::default() }
}

fn random_choices(rng: &mut Rng) -> Choices {
    let mut choices = Choices::from([
        ("%n".into(), rng.i32(-2..9).to_string()),
        ("%flag".into(), rng.bool().to_string()),
    ]);
    for count in 1..=60 {
        choices.insert(format!("@coin#{count}"), rng.bool().to_string());
        choices.insert(format!("@measure#{count}"), rng.i32(-2..9).to_string());
        choices.insert(format!("unwind#{count}"), (rng.usize(..5) == 0).to_string());
    }
    choices
}

/// All that can be seen from outside, with each address given as its object and offset.
struct Behaviour {
    effects: Vec<String>,
    finished: bool,
    moves: usize,
}

fn behaviour(session: &Session, as_written: bool, choices: &Choices, collects: bool) -> Behaviour {
    let show = |datum: &[Word]| -> Vec<String> {
        let show = |word: &Word| match word.provenance {
            _ if word.undefined => "undef".to_owned(),
            Some(found) => format!("{:?}+{}", found.object, found.offset),
            None => word.bits.to_string(),
        };
        datum.iter().map(show).collect()
    };
    let observed = crate::story::PreparedRun::with(
        session,
        &first_function(as_written),
        MAX_STEPS,
        |prepared| {
            let options = Options { max_steps: MAX_STEPS, collects };
            let mut machine = Machine::new(prepared.program, prepared.entry, choices, options);
            let (mut effects, mut moves) = (Vec::new(), 0);
            while let Some(step) = machine.step() {
                moves += step.collection.map_or(0, |collection| collection.moved);
                match step.event {
                    Event::Called { callee, args, end } => {
                        effects.push(format!("call {callee:?} {:?} {end:?}", show(&args.concat())));
                    }
                    Event::Stored { address, value } => {
                        effects.push(format!("store {:?} {:?}", show(&[address]), show(&value)));
                    }
                    _ => {}
                }
            }
            let ending = machine.finish();
            match ending {
                Ending::Returned(value) => effects.push(format!("return {:?}", show(value))),
                // A pointer for which a loop waits is null in the end, though the generator means none to be.
                Ending::Left | Ending::Undefined(_) => effects.push(format!("{ending:?}")),
                Ending::OutOfSteps => {}
                other => panic!("a generated program ends in {other:?}"),
            }
            Behaviour { effects, finished: *ending != Ending::OutOfSteps, moves }
        },
    );
    observed.expect("a generated program can run")
}

#[test]
fn the_rewritten_program_does_under_the_collector_what_the_original_does_without() {
    let (mut runs, mut finished, mut effects, mut moves) = (0, 0, 0, 0);
    for (seed, text) in programs() {
        println!("seed {seed}");
        let (session, mut rng) = (open(&text), Rng::with_seed(seed));
        for _ in 0..RUNS_OF_EACH {
            let choices = random_choices(&mut rng);
            let mut meant = behaviour(&session, true, &choices, false);
            let mut done = behaviour(&session, false, &choices, true);
            if meant.finished && done.finished {
                finished += 1;
            } else {
                let common = meant.effects.len().min(done.effects.len());
                meant.effects.truncate(common);
                done.effects.truncate(common);
            }
            for (meant, done) in meant.effects.iter().zip(&done.effects) {
                assert_eq!(meant, done);
            }
            assert_eq!(meant.effects.len(), done.effects.len());
            (runs, effects, moves) = (runs + 1, effects + done.effects.len(), moves + done.moves);
        }
    }
    println!("{runs} runs, {finished} finished, {effects} effects compared, {moves} objects moved");
    assert!(finished * 10 > runs * 9 && moves > runs);
}

/// `text` with one use of a relocate turned back into the pointer that it relocates, or else with
/// the whole relocate dropped.
fn mutant(text: &str, rng: &mut Rng) -> Option<String> {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let is_relocate = |at: &usize| lines[*at].contains(" = call coldcc ");
    let at = rng.choice((0..lines.len()).filter(is_relocate).collect::<Vec<_>>())?;
    let relocate = lines[at].trim_start().split(' ').next()?.to_owned();
    // The printer ends the line with `; (%base, %derived)`.
    let original = lines[at].rsplit_once(", ")?.1.strip_suffix(')')?.to_owned();
    let start = lines[..at].iter().rposition(|line| line.starts_with("define"))?;
    let end = at + lines[at..].iter().position(|line| line == "}")?;
    let mut uses = Vec::new();
    for index in (start..end).filter(|&index| index != at) {
        let code = lines[index].split(';').next()?;
        let is_whole = |&column: &usize| {
            code[column + relocate.len()..].chars().next().is_none_or(|next| ", )".contains(next))
        };
        let columns = code.rmatch_indices(&relocate).map(|(column, _)| column);
        uses.extend(columns.filter(is_whole).map(|column| (index, column)));
    }
    match rng.bool() {
        true => uses = vec![rng.choice(uses)?],
        false => lines[at].clear(),
    }
    for (index, column) in uses {
        lines[index].replace_range(column..column + relocate.len(), &original);
    }
    Some(lines.join("\n"))
}

#[test]
fn a_program_that_faults_is_never_called_clean() {
    let (mut mutants, mut reported, mut faulted) = (0, 0, 0);
    for (seed, text) in programs() {
        let rewritten = rewrite(&text, &Settings::default());
        assert_eq!(
            rewritten.report.verdict,
            Some(Verdict::Safe),
            "seed {seed}: {:#?}",
            rewritten.report.diagnostics
        );
        let (text, mut rng) = (rewritten.module.unwrap(), Rng::with_seed(seed));
        for mutant in (0..MUTANTS_OF_EACH).filter_map(|_| mutant(&text, &mut rng)) {
            let search = |prepared: &PreparedRun| {
                prepared.search(&Choices::new()).find(|_, choices| Some(choices.clone()))
            };
            // One of two edges between the same blocks cannot be changed alone.
            let Ok(witness) = crate::story::PreparedRun::with(
                &open(&mutant),
                &first_function(true),
                2_000,
                search,
            ) else {
                continue;
            };
            let is_clean = check(&mutant, &Settings::default()).is_clean();
            assert!(
                !is_clean || witness.is_none(),
                "seed {seed} faults with {witness:?}:\n{mutant}"
            );
            mutants += 1;
            reported += usize::from(!is_clean);
            faulted += usize::from(witness.is_some());
        }
    }
    println!("{mutants} mutants, {reported} reported, {faulted} faulted");
    assert!(faulted * 4 > mutants);
}

#[test]
fn a_laundered_address_that_faults_is_never_called_safe() {
    let mut counts = std::collections::BTreeMap::<_, u64>::new();
    for seed in seeds(600) {
        let (program, mut faults) = (laundering(seed), false);
        let (session, text) = (open(&program.text), &program.text);
        let report = session.report();
        for flag in ["false", "true"] {
            let choices = Choices::from([("%flag".into(), flag.into()), ("%n".into(), "2".into())]);
            let run = PreparedRun::with(&session, &first_function(false), MAX_STEPS, |prepared| {
                let options = Options { max_steps: MAX_STEPS, collects: true };
                match Machine::new(prepared.program, prepared.entry, &choices, options).finish() {
                    Ending::Returned(_) => false,
                    Ending::Fault(_) | Ending::Undefined(_) => true,
                    other => panic!("seed {seed} ends in {other:?}:\n{text}"),
                }
            });
            faults |= run.unwrap_or_else(|_| panic!("seed {seed} cannot run: {report:#?}"));
        }
        let verdict = report.verdict.unwrap();
        assert!(!faults || verdict != Verdict::Safe, "seed {seed} faults:\n{text}");
        let is_wolf = !program.collects_inside && (faults || verdict == Verdict::Wrong);
        assert!(!is_wolf, "seed {seed} is right: {:#?}\n{text}", report.diagnostics);
        *counts.entry((program.collects_inside, faults, verdict)).or_default() += 1;
    }
    println!("by safepoint inside, fault and verdict: {counts:#?}");
    let share = |key| counts.get(&key).unwrap_or(&0) * 100 / counts.values().sum::<u64>();
    assert!(share((true, true, Verdict::Wrong)) > 15 && share((false, false, Verdict::Safe)) > 35);
}
