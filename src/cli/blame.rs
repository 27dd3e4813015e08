//! `statepoint blame`

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::settings::SettingFlags;
use super::{Exit, Failure, files, render};
use crate::api::{SCHEMA, Verdict};
use crate::driver::Limits;
use crate::history::{Survey, pass_report};
use crate::wording::count;

const PIECE_BYTES: u64 = 256 << 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// What -print-changed, -print-after-all or -print-before-all wrote; - is standard input
    log: PathBuf,
    /// Print the result as JSON, to standard output
    #[arg(long)]
    json: bool,
    /// Print a bug report in Markdown on each function that is blamed
    #[arg(long, conflicts_with = "json")]
    report: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

/// A log is read more than once, so a stream is first copied to a file.
fn open(path: &Path) -> io::Result<File> {
    let mut stream: Box<dyn Read> = match files::is_standard(path) {
        true => Box::new(io::stdin().lock()),
        false if path.is_file() => return File::open(path),
        false => Box::new(File::open(path)?),
    };
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut stream, &mut copy)?;
    Ok(copy)
}

fn read(mut file: &File, take: &mut dyn FnMut(&str)) -> io::Result<()> {
    file.rewind()?;
    let (mut decoder, mut bytes, mut text) =
        (encoding_rs::UTF_8.new_decoder(), Vec::new(), String::new());
    loop {
        bytes.clear();
        text.clear();
        let is_last = file.take(PIECE_BYTES).read_to_end(&mut bytes)? == 0;
        text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        _ = decoder.decode_to_string(&bytes, &mut text, is_last);
        take(&text);
        if is_last {
            return Ok(());
        }
    }
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let (name, settings, limits) =
        (files::display(&arguments.log), arguments.settings.settings(), Limits::COMMAND_LINE);
    let cannot = |why: String| Failure::usage(format!("cannot read {name}: {why}"));
    let file = open(&arguments.log).map_err(|error| cannot(error.to_string()))?;
    let mut log = |take: &mut dyn FnMut(&str)| read(&file, take).map_err(|error| error.to_string());
    let survey = Survey::new(&mut log, &settings, limits).map_err(cannot)?;
    let timelines = survey.blame(&mut log).map_err(cannot)?;

    let (mut blamed, mut out) = (Vec::new(), files::stderr());
    for (timeline, guilt) in timelines.iter().filter_map(|it| Some((it, it.guilt()?))) {
        let (step, source) = (&timeline.steps[guilt.step], survey.source_of(timeline));
        if arguments.report {
            files::print(&(pass_report(timeline, guilt.step, &settings, limits) + "\n"))?;
            continue;
        }
        let finding = timeline.finding(&guilt, &settings, limits);
        if arguments.json {
            let mut entry = json!({"function": timeline.name[1..], "pass": step.pass(), "code": guilt.code.name()});
            if let Some(source) = source {
                entry["module"] = source.into();
            }
            if let Some(debug) = finding.and_then(|(_, found)| found.debug) {
                entry["debug"] = json!(debug);
            }
            blamed.push(entry);
            continue;
        }
        let source = source.map(|source| format!(" (in {source})")).unwrap_or_default();
        let headline = format!("{name}:{}: {}{source}", step.line, timeline.accusation(guilt.step));
        [headline]
            .into_iter()
            .chain(step.caveat())
            .try_for_each(|it| writeln!(out, "{}", render::printable(&it)))?;
        if let Some((text, found)) = finding {
            render::diagnostics(&render::printable(&timeline.name), text, &[found])?;
        }
    }
    if arguments.json {
        files::print_json(
            &json!({"schema": SCHEMA, "blamed": blamed, "dumps": survey.dumps, "skipped": survey.skipped}),
        )?;
    } else {
        writeln!(
            out,
            "{name}: {}. {}",
            summary(&survey, timelines.len()),
            render::printable(&survey.extent())
        )?;
    }
    Ok(if timelines.is_empty() { Exit::Clean } else { Exit::Findings })
}

fn summary(survey: &Survey, blamed: usize) -> String {
    let ends = || survey.functions.values().filter_map(|function| function.end.as_ref());
    let ending = |verdict| ends().filter(|end| end.verdict == verdict).count();
    let others = [(ending(Some(Verdict::Unsure)), "in doubt"), (ending(None), "not read")];
    let others = others
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, what)| format!(", {number} {what}"));
    let wrong = if blamed == 0 { "no function".into() } else { count(blamed, "function") };
    format!("{wrong} wrong at the end{}", String::from_iter(others))
}
