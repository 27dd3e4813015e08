//! `statepoint rewrite`

use std::path::PathBuf;

use super::files::Output;
use super::settings::SettingFlags;
use super::{Exit, Failure, files, render};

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
    let would_lose_text = !session.is_read_as_written()
        && files::is_input(&arguments.output, &arguments.file, &session.text);
    let report = if session.has_module() && !would_lose_text {
        let mut out = Output::create(&arguments.output)?;
        let report = session.print_rewritten(&mut out)?;
        out.finish()?;
        report
    } else {
        session.report()
    };
    render::diagnostics(&files::display(&arguments.file), &session.text, &report.diagnostics)?;
    if would_lose_text {
        let message = format!(
            "{} is the input, and stays as it is: it could not be read just as it is written, \
             so the output lacks or makes up parts of it. Give `-o` another file",
            arguments.output.display()
        );
        let exit = if report.is_clean() { Exit::Usage } else { Exit::Findings };
        return Err(Failure::Message(exit, message));
    }
    Ok(Exit::of(&report))
}
