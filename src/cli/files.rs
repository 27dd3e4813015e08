//! Input and output files. `-` stands for the standard stream.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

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
    read_within_limit(path)?.ok_or_else(|| too_large(path))
}

/// For a command that needs one text until it ends. This spares a copy of it.
pub fn read_for_good(path: &Path) -> Result<Cow<'static, str>, Failure> {
    let bytes = read_bytes(path, Limits::COMMAND_LINE.input_bytes)?;
    Ok(decode(bytes.ok_or_else(|| too_large(path))?.leak()))
}

fn too_large(path: &Path) -> Failure {
    let message = format!("{}: {}", display(path), Limits::COMMAND_LINE.too_large());
    Failure::Message(Exit::Findings, message)
}

/// `None` if it is too large.
pub fn read_within_limit(path: &Path) -> Result<Option<String>, Failure> {
    Ok(read_bytes(path, Limits::COMMAND_LINE.input_bytes)?.map(|bytes| decode(&bytes).into()))
}

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// `None` if there are more than `limit`.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Option<Vec<u8>>, Failure> {
    let (mut bytes, most) = (Vec::new(), limit as u64 + 1);
    let size = match is_standard(path) {
        true => io::stdin().lock().take(most).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| match file.metadata()?.len() {
            size if size >= most => Ok(most as usize),
            size => {
                bytes.reserve(size as usize);
                file.take(most).read_to_end(&mut bytes)
            }
        }),
    };
    let size =
        size.map_err(|error| Failure::usage(format!("cannot read {}: {error}", display(path))))?;
    Ok(((size as u64) < most).then_some(bytes))
}

/// Whether `output` is the file from which `text` was read as `input`, under whatever name.
pub fn is_input(output: &Path, input: &Path, text: &str) -> bool {
    if is_standard(output) || !output.is_file() {
        return false;
    }
    match input.is_file() && !is_standard(input) {
        true => same_file::is_same_file(input, output).unwrap_or(false),
        // A stream does not tell where it comes from.
        false => read(output).is_ok_and(|old| old == text),
    }
}

/// A stream whose reader may leave early, as `head` does. The rest is then dropped, and the command
/// goes on to its true exit status.
struct Pipe<W>(W);

fn or_dropped<T>(result: io::Result<T>, dropped: T) -> io::Result<T> {
    result.or_else(|error| (error.kind() == ErrorKind::BrokenPipe).then_some(dropped).ok_or(error))
}

impl<W: Write> Write for Pipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        or_dropped(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        or_dropped(self.0.flush(), ())
    }
}

pub fn stderr() -> impl Write {
    Pipe(io::stderr())
}

/// Standard error, which takes colours only if it is a terminal that wants them.
pub fn styled_stderr() -> impl Write {
    Pipe(anstream::stderr())
}

/// What `-o` names. A file is replaced at [`Output::finish`], and until then stays as it was.
pub struct Output {
    writer: BufWriter<Box<dyn Write>>,
    /// The file that is being written, and the one that it is to replace.
    draft: Option<(TempPath, PathBuf)>,
}

impl Output {
    pub fn standard() -> Output {
        Output::stream(io::stdout().lock())
    }

    pub fn create(path: &Path) -> io::Result<Output> {
        let cannot = |error| io::Error::other(format!("{}: {error}", path.display()));
        if is_standard(path) { Ok(Output::standard()) } else { Output::file(path).map_err(cannot) }
    }

    fn stream(stream: impl Write + 'static) -> Output {
        Output { writer: BufWriter::new(Box::new(Pipe(stream))), draft: None }
    }

    fn file(path: &Path) -> io::Result<Output> {
        let (target, permissions) = match File::options().write(true).open(path) {
            Ok(device) if !device.metadata()?.is_file() => return Ok(Output::stream(device)),
            Ok(old) => (path.canonicalize()?, Some(old.metadata()?.permissions())),
            Err(error) if error.kind() == ErrorKind::NotFound => (std::path::absolute(path)?, None),
            Err(error) => return Err(error),
        };
        let folder = target.parent().unwrap_or(&target);
        // Unlike `tempfile_in`, this gives the permissions of any other new file.
        let (file, draft) =
            tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?.into_parts();
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        Ok(Output { writer: BufWriter::new(Box::new(file)), draft: Some((draft, target)) })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()?;
        drop(self.writer);
        self.draft.map_or(Ok(()), |(draft, target)| Ok(draft.persist(target)?))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Prints `text` to standard output.
pub fn print(text: &str) -> io::Result<()> {
    let mut out = Output::standard();
    out.write_all(text.as_bytes())?;
    out.finish()
}

/// Prints `value` as one line of JSON.
pub fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    let mut out = Output::standard();
    serde_json::to_writer(&mut out, value).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.finish()?)
}
