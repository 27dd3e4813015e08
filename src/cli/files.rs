//! Input and output files. `-` stands for the standard stream.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use super::{Exit, Failure};
use crate::driver::Limits;

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call an input.
pub fn display(path: &Path) -> Cow<'_, str> {
    if is_standard(path) { "<stdin>".into() } else { path.to_string_lossy() }
}

pub fn read(path: &Path) -> Result<String, Failure> {
    let limits = Limits::COMMAND_LINE;
    let (mut bytes, most) = (Vec::new(), limits.input_bytes as u64 + 1);
    let result = match is_standard(path) {
        true => io::stdin().lock().take(most).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| {
            bytes.reserve(file.metadata()?.len().min(most) as usize);
            file.take(most).read_to_end(&mut bytes)
        }),
    };
    result.map_err(|error| Failure::usage(format!("cannot read {}: {error}", display(path))))?;
    if bytes.len() > limits.input_bytes {
        return Err(Failure::Message(
            Exit::Findings,
            format!("{}: {}", display(path), limits.too_large()),
        ));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

pub fn create(path: &Path) -> io::Result<BufWriter<Box<dyn Write>>> {
    let cannot = |error| io::Error::other(format!("{}: {error}", path.display()));
    Ok(BufWriter::new(match is_standard(path) {
        true => Box::new(io::stdout().lock()),
        false => Box::new(File::create(path).map_err(cannot)?),
    }))
}

/// Prints `value` as one line of JSON.
pub fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    let mut out = create(Path::new("-"))?;
    serde_json::to_writer(&mut out, value).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}
