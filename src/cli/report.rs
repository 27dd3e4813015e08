//! `statepoint report`

use std::path::PathBuf;

use super::link::ViewFlags;
use super::{Exit, Failure, files, render};
use crate::export::{bug_report, regression_test};

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM IR, whole or as pasted; - is standard input
    file: PathBuf,
    /// Print a regression test for LLVM's lit and FileCheck instead
    #[arg(long, conflicts_with_all = ["base", "function", "panel"])]
    as_test: bool,
    #[command(flatten)]
    view: ViewFlags,
}

pub fn run(Arguments { file, as_test, view }: Arguments) -> Result<Exit, Failure> {
    let session = view.settings.open(&file)?;
    let (text, report) = if as_test {
        let report = session.report();
        match regression_test(&session, &report) {
            Ok(test) => (test, report),
            Err(why) => {
                render::diagnostics(&files::display(&file), &session.text, &report.diagnostics)?;
                return Err(Failure::Message(
                    Exit::Findings,
                    format!("no test can be written: {why}"),
                ));
            }
        }
    } else {
        let (markdown, report) = bug_report(&session, &view.base, &view.header());
        if markdown.is_abridged {
            render::note(
                "parts were left out, so that the report fits an issue tracker; \
                 `statepoint reduce` shrinks the module",
            );
        }
        (markdown.text, report)
    };
    files::print(&text)?;
    Ok(Exit::of(&report))
}
