//! Arguments, files and terminal output.

mod annotations;
mod blame;
mod check;
mod draw;
mod exercise;
mod explain;
mod files;
mod grade;
mod link;
mod opt;
mod reduce;
mod render;
mod report;
mod rewrite;
mod run;
mod scene;
mod settings;
mod sources;
mod stackmap;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Rewrites, verifies and explains LLVM's garbage-collection statepoints.
///
/// Exit status: 0 nothing is amiss; 1 a warning, an error or a fault; 2 wrong usage or a file
/// that cannot be opened; 3 `check` is unsure, or a run ended undecided.
#[derive(Parser)]
#[command(name = "statepoint", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Read, verify, rewrite, and verify the result
    Check(check::Arguments),
    /// Print the rewritten module
    Rewrite(rewrite::Arguments),
    /// Print the smallest module that keeps a finding, or an outside condition
    Reduce(reduce::Arguments),
    /// Run a function under a collector that moves every object at every safepoint
    Run(run::Arguments),
    /// Predict the stack map of IR, or read a real one and name its locations
    Stackmap(stackmap::Arguments),
    /// Find the pass that made a function wrong, in a log of LLVM's passes
    Blame(blame::Arguments),
    /// Explain a diagnostic, with a wrong and a right example
    Explain(explain::Arguments),
    /// Print a bug report in Markdown, or a regression test
    Report(report::Arguments),
    /// Make a link that opens a module in the playground, or read one
    Link(link::Arguments),
    /// Draw the panes, the graph, a step of a run or a stack map as SVG
    Draw(draw::Arguments),
    /// Grade answers to an exercise
    Grade(grade::Arguments),
    /// Stand in for LLVM's opt, with its flags, strictness and output
    #[command(disable_help_flag = true)]
    Opt(opt::Arguments),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Clean = 0,
    Findings = 1,
    Usage = 2,
    Undecided = 3,
}

impl Exit {
    fn of(report: &crate::api::Report) -> Exit {
        if report.is_clean() { Exit::Clean } else { Exit::Findings }
    }
}

/// What ends a command early.
#[derive(Debug)]
enum Failure {
    Message(Exit, String),
}

impl Failure {
    fn usage(message: impl Into<String>) -> Failure {
        Failure::Message(Exit::Usage, message.into())
    }

    /// Tells the user, and gives the exit status.
    fn report(self) -> Exit {
        let Failure::Message(exit, message) = self;
        render::error(&message);
        exit
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::usage(format!("cannot write the output: {error}"))
    }
}

pub fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Check(arguments) => check::run(arguments),
        Command::Rewrite(arguments) => rewrite::run(arguments),
        Command::Reduce(arguments) => reduce::run(arguments),
        Command::Run(arguments) => run::run(arguments),
        Command::Stackmap(arguments) => stackmap::run(arguments),
        Command::Blame(arguments) => blame::run(arguments),
        Command::Explain(arguments) => explain::run(arguments),
        Command::Report(arguments) => report::run(arguments),
        Command::Link(arguments) => link::run(arguments),
        Command::Draw(arguments) => draw::run(arguments),
        Command::Grade(arguments) => grade::run(arguments),
        Command::Opt(arguments) => opt::run(arguments),
    };
    ExitCode::from(result.unwrap_or_else(Failure::report) as u8)
}
