//! `statepoint rewrite`

use std::io::Write;
use std::path::PathBuf;

use super::settings::SettingFlags;
use super::{Exit, Failure, files, render};
use crate::diagnostic::Diagnostic;

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM IR, whole or as pasted; - is standard input
    file: PathBuf,
    /// Where to write the module
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let session = arguments.settings.open(&arguments.file)?;
    // What could not be read is missing from the output, which must then not replace the input.
    let overwrites = arguments
        .output
        .canonicalize()
        .is_ok_and(|out| arguments.file.canonicalize().is_ok_and(|file| file == out));
    let would_lose_text = overwrites && session.diagnostics.iter().any(Diagnostic::is_error);
    let report = if session.has_module() && !would_lose_text {
        let mut out = files::create(&arguments.output)?;
        let report = session.print_rewritten(&mut out)?;
        out.flush()?;
        report
    } else {
        session.report()
    };
    render::diagnostics(&files::display(&arguments.file), &session.text, &report.diagnostics)?;
    Ok(Exit::of(&report))
}
