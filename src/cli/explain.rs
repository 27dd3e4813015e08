//! `statepoint explain`

use std::io::Write;

use strum::IntoEnumIterator;

use super::{Exit, Failure, check, files};
use crate::diagnostic::Code;

#[derive(clap::Args)]
pub struct Arguments {
    /// A diagnostic's code, such as unrelocated-use; without one, all are listed
    #[arg(value_parser = check::code)]
    code: Option<Code>,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let mut out = files::Output::standard();
    match arguments.code {
        Some(code) => write!(out, "{}", code.source())?,
        None => {
            let width = Code::iter().map(|code| code.name().len()).max().unwrap_or(0);
            for code in Code::iter() {
                writeln!(out, "{:width$}  {}", code.name(), code.explanation().title)?;
            }
        }
    }
    out.finish()?;
    Ok(Exit::Clean)
}
