//! The flags of `statepoint opt`. They are LLVM's, which clap cannot read: one dash or two, and in order.

use std::path::PathBuf;

use super::trace::Trace;
use crate::api::Settings;
use crate::cli::settings;
use crate::driver::{PASSES, Pass};
use crate::passes::polls;

pub const HELP: &str = "\
Usage: statepoint opt [FLAGS] [FILE]

Flags take one dash or two. Without FILE, standard input is read.

  -S                       Write the module as text
  -o FILE                  Write to FILE instead of standard output
  -disable-output          Write no module
  -passes=LIST             Of mem2reg, place-safepoints, rewrite-statepoints-for-gc, verify,
                           verify<safepoint-ir>
  -mem2reg, -place-safepoints, -rewrite-statepoints-for-gc, -verify, -verify-safepoint-ir
                           The same passes, in the order given
  -mtriple=TRIPLE          Override the module's target triple
  -spp-no-entry, -spp-no-backedge, -spp-no-call, -spp-all-backedges, -spp-split-backedge
  -spp-counted-loop-trip-width=N
  -spp-rematerialization-threshold=N
  -rs4gc-remat-derived-at-uses[=BOOL]
  -rs4gc-allow-statepoint-with-no-deopt-info[=BOOL]
  -rs4gc-clobber-non-live[=BOOL]
  -spp-print-liveset, -spp-print-liveset-size, -spp-print-base-pointers
  -safepoint-ir-verifier-print-only
  -strategy=DEFINITION     Define a GC strategy, as in 'toy-lang addrspaces=1,3'
  -max-relocates=N         Refuse a rewrite that needs more relocates than this
";

#[derive(Clone, Copy)]
pub enum Task {
    Pass(Pass),
    Verify,
    VerifySafepoints,
}

#[derive(Default)]
pub struct Command {
    pub tasks: Vec<Task>,
    pub settings: Settings,
    pub polls: polls::Options,
    pub triple: Option<String>,
    pub max_relocates: Option<u64>,
    pub trace: Trace,
    /// Whether the safepoint verifier goes on after an illegal use.
    pub print_only: bool,
    pub input: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub as_text: bool,
    pub disable_output: bool,
    pub help: bool,
}

pub fn parse(flags: Vec<String>) -> Result<Command, String> {
    let mut command = Command::default();
    let mut flags = flags.into_iter();
    while let Some(flag) = flags.next() {
        let Some(body) =
            flag.strip_prefix("--").or(flag.strip_prefix('-')).filter(|body| !body.is_empty())
        else {
            if command.input.replace(flag.into()).is_some() {
                return Err("only one input file can be given".into());
            }
            continue;
        };
        let (name, attached) =
            body.split_once('=').map_or((body, None), |(name, value)| (name, Some(value)));
        let mut value = || {
            attached
                .map(str::to_owned)
                .or_else(|| flags.next())
                .ok_or(format!("-{name} needs a value"))
        };
        let not_a_number = |_| format!("-{name} takes a whole number");
        let switch = || match attached {
            None | Some("" | "true" | "True" | "TRUE" | "1") => Ok(true),
            Some("false" | "False" | "FALSE" | "0") => Ok(false),
            Some(other) => Err(format!("-{name} takes true or false, not `{other}`")),
        };
        match name {
            "h" | "help" => command.help = true,
            "S" => command.as_text = switch()?,
            "o" => command.output = Some(value()?.into()),
            "disable-output" => command.disable_output = switch()?,
            "passes" | "p" => command.tasks.extend(pass_list(&value()?)?),
            "verify-safepoint-ir" => command.tasks.push(Task::VerifySafepoints),
            "mtriple" => command.triple = Some(value()?),
            "strategy" => command.settings.strategies.push(settings::strategy(&value()?)?),
            "max-relocates" => {
                command.max_relocates = Some(value()?.parse().map_err(not_a_number)?)
            }
            "spp-rematerialization-threshold" => {
                command.settings.remat_threshold = value()?.parse().map_err(not_a_number)?
            }
            "rs4gc-remat-derived-at-uses" => command.settings.remat_at_uses = switch()?,
            "rs4gc-allow-statepoint-with-no-deopt-info" => {
                command.settings.allow_no_deopt = switch()?
            }
            "spp-no-entry" => command.polls.no_entry = switch()?,
            "spp-no-backedge" => command.polls.no_back_edges = switch()?,
            "spp-no-call" => command.polls.ignore_calls = switch()?,
            "spp-all-backedges" => command.polls.all_back_edges = switch()?,
            "spp-split-backedge" => command.polls.split_back_edges = switch()?,
            "spp-counted-loop-trip-width" => {
                command.polls.counted_bits = value()?.parse().map_err(not_a_number)?
            }
            "spp-print-liveset" => command.trace.live_sets = switch()?,
            "spp-print-liveset-size" => command.trace.live_set_sizes = switch()?,
            "spp-print-base-pointers" => command.trace.bases = switch()?,
            "safepoint-ir-verifier-print-only" => command.print_only = switch()?,
            // None of these can change the output. Clobbering affects only values that are not
            // read again, and the rewrite's output is always well-formed.
            "rs4gc-clobber-non-live"
            | "verify-each"
            | "opaque-pointers"
            | "enable-new-pm"
            | "f" => {
                switch()?;
            }
            _ => command.tasks.push(task(name).map_err(|_| {
                format!("unknown flag or pass `{flag}`; -help lists those that are supported")
            })?),
        }
    }
    Ok(command)
}

fn pass_list(list: &str) -> Result<Vec<Task>, String> {
    if list.matches('(').count() != list.matches(')').count() {
        return Err(format!("the parentheses in `{list}` do not match"));
    }
    // Nesting in `function(…)` makes no difference to these passes.
    let flat = list.replace("function(", "").replace("module(", "").replace(')', "");
    flat.split(',').filter(|_| !flat.is_empty()).map(task).collect()
}

fn task(name: &str) -> Result<Task, String> {
    match name {
        "verify" => Ok(Task::Verify),
        "verify<safepoint-ir>" => Ok(Task::VerifySafepoints),
        _ => PASSES.into_iter().find(|pass| pass.name == name).map(Task::Pass).ok_or_else(|| {
            let known = PASSES.map(|pass| pass.name).join(", ");
            format!("unknown pass name '{name}'; only {known}, verify and verify<safepoint-ir> are supported")
        }),
    }
}
