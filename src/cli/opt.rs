//! `statepoint opt`. Its flags are LLVM's, which clap cannot read: one dash or two, and in order.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::{Exit, Failure, files, render, settings};
use crate::pipeline::Locator;
use crate::pipeline::passes::{self, Job, Pass};

const HELP: &str = "\
Usage: statepoint opt [FLAGS] [FILE]

Flags take one dash or two. Without FILE, standard input is read.

  -S                       Write the module as text
  -o FILE                  Write to FILE instead of standard output
  -disable-output          Write no module
  -passes=LIST             Of mem2reg, rewrite-statepoints-for-gc, verify, verify<safepoint-ir>
  -mem2reg, -rewrite-statepoints-for-gc, -verify, -verify-safepoint-ir
                           The same passes, in the order given
  -mtriple=TRIPLE          Override the module's target triple
  -spp-rematerialization-threshold=N
  -rs4gc-remat-derived-at-uses[=BOOL]
  -rs4gc-allow-statepoint-with-no-deopt-info[=BOOL]
  -rs4gc-clobber-non-live[=BOOL]
  -spp-print-liveset, -spp-print-liveset-size, -spp-print-base-pointers
  -safepoint-ir-verifier-print-only
  -strategy=DEFINITION     Define a GC strategy, as in 'toy-lang addrspaces=1,3'
  -max-relocates=N         Refuse a rewrite that needs more relocates than this
";

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    flags: Vec<String>,
}

#[derive(Default)]
struct Command {
    job: Job,
    input: Option<PathBuf>,
    output: Option<PathBuf>,
    as_text: bool,
    disable_output: bool,
    help: bool,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    // Like `opt`, it has one status for every failure.
    let result = parse(arguments.flags).map_err(Failure::usage).and_then(execute);
    Ok(result.unwrap_or_else(Failure::report).min(Exit::Findings))
}

fn execute(command: Command) -> Result<Exit, Failure> {
    if command.help {
        io::stdout().write_all(HELP.as_bytes())?;
        return Ok(Exit::Clean);
    }
    if !command.as_text && !command.disable_output {
        return Err(Failure::usage("bitcode cannot be written; add -S or -disable-output"));
    }
    let input = command.input.unwrap_or("-".into());
    let bytes = files::read_bytes(&input)?;
    let (name, text) = (files::display(&input), files::decode(&bytes));
    let mut log = BufWriter::new(io::stderr().lock());
    let output = command.output.unwrap_or("-".into());
    let open_output = (!command.disable_output).then_some(|| files::create(&output));
    let finished = passes::run(&text, &name, &command.job, &mut log, open_output)?;
    log.flush()?;
    if !finished.diagnostics.is_empty() {
        let locator = Locator::new(&text, &finished.module);
        let located: Vec<_> =
            finished.diagnostics.iter().map(|found| locator.diagnostic(found.clone())).collect();
        render::diagnostics(&name, &text, &located)?;
    }
    let is_clean = finished.is_complete && finished.diagnostics.is_empty();
    // The process is about to end, and freeing a large module takes a while.
    std::mem::forget(finished);
    Ok(if is_clean { Exit::Clean } else { Exit::Findings })
}

fn parse(flags: Vec<String>) -> Result<Command, String> {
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
        let job = &mut command.job;
        match name {
            "h" | "help" => command.help = true,
            "S" => command.as_text = switch()?,
            "o" => command.output = Some(value()?.into()),
            "disable-output" => command.disable_output = switch()?,
            "passes" | "p" => job.passes.extend(pass_list(&value()?)?),
            "mem2reg" | "rewrite-statepoints-for-gc" | "verify" => {
                job.passes.extend(pass_list(name)?)
            }
            "verify-safepoint-ir" => job.passes.push(Pass::VerifySafepoints),
            "mtriple" => job.triple = Some(value()?),
            "strategy" => job.settings.strategies.push(settings::strategy(&value()?)?),
            "max-relocates" => job.max_relocates = Some(value()?.parse().map_err(not_a_number)?),
            "spp-rematerialization-threshold" => {
                job.settings.remat_threshold = value()?.parse().map_err(not_a_number)?
            }
            "rs4gc-remat-derived-at-uses" => job.settings.remat_at_uses = switch()?,
            "rs4gc-allow-statepoint-with-no-deopt-info" => job.settings.allow_no_deopt = switch()?,
            "spp-print-liveset" => job.trace.live_sets = switch()?,
            "spp-print-liveset-size" => job.trace.live_set_sizes = switch()?,
            "spp-print-base-pointers" => job.trace.bases = switch()?,
            "safepoint-ir-verifier-print-only" => job.print_only = switch()?,
            // None of these can change the output. Clobbering affects only values that are not
            // read again, and the rewrite's output is always well-formed.
            "rs4gc-clobber-non-live"
            | "verify-each"
            | "opaque-pointers"
            | "enable-new-pm"
            | "f" => {
                switch()?;
            }
            _ => {
                return Err(format!(
                    "unknown flag or pass `{flag}`; -help lists those that are supported"
                ));
            }
        }
    }
    Ok(command)
}

fn pass_list(list: &str) -> Result<Vec<Pass>, String> {
    if list.matches('(').count() != list.matches(')').count() {
        return Err(format!("the parentheses in `{list}` do not match"));
    }
    // Nesting in `function(…)` makes no difference to these passes.
    let flat = list.replace("function(", "").replace("module(", "").replace(')', "");
    let pass = |name| match name {
        "mem2reg" => Ok(Pass::Mem2Reg),
        "rewrite-statepoints-for-gc" => Ok(Pass::Rewrite),
        "verify" => Ok(Pass::Verify),
        "verify<safepoint-ir>" => Ok(Pass::VerifySafepoints),
        _ => Err(format!(
            "unknown pass name '{name}'; only mem2reg, rewrite-statepoints-for-gc, verify and \
             verify<safepoint-ir> are supported"
        )),
    };
    flat.split(',').filter(|_| !flat.is_empty()).map(pass).collect()
}
