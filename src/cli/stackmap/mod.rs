//! `statepoint stackmap`

mod json;
mod text;

use std::path::{Path, PathBuf};

use super::settings::SettingFlags;
use super::sources::Sources;
use super::{Exit, Failure, files, render};
use crate::api::Settings;
use crate::diagnostic::Diagnostic;
use crate::driver::{Limits, Session};
use crate::ir::Statepoint;
use crate::stackmap::{self, Described, Joined, Note, Predicted};

/// An executable may be larger than any module.
const MAX_MAP_BYTES: usize = 2 << 30;

#[derive(clap::Args)]
pub struct Arguments {
    /// IR, whose records are predicted; or an object, an executable, assembly or llvm-readobj's text
    file: PathBuf,
    /// The IR that the map was compiled from, which names its locations
    #[arg(long, value_name = "FILE")]
    ir: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

/// What is printed.
struct Listing<'a> {
    records: Vec<Described<'a>>,
    /// The statepoints without a record, each with its function and its line.
    missing: Vec<(&'a str, u32, Note)>,
    ir: Option<Sources<'a>>,
}

impl Listing<'_> {
    fn line_of(&self, record: Described) -> Option<u32> {
        Some(self.ir.as_ref()?.line(record.site?.span.start))
    }
}

pub fn run(Arguments { file, ir, json, settings }: Arguments) -> Result<Exit, Failure> {
    let flawed = |why: &str| {
        Failure::Message(
            Exit::Findings,
            render::printable(&format!("{}: {why}", files::display(&file))),
        )
    };
    let bytes = files::read_bytes(&file, MAX_MAP_BYTES)?;
    let bytes = bytes.ok_or_else(|| {
        flawed(&format!("it is larger than the limit of {} GiB", MAX_MAP_BYTES >> 30))
    })?;
    let map = stackmap::read(&bytes).transpose().map_err(|why| flawed(&why))?;
    let source = match (&map, &ir) {
        (None, None) => Some((&file, files::decode(&bytes).into())),
        (Some(_), Some(ir)) => Some((ir, files::read(ir)?)),
        (Some(_), None) => None,
        (None, Some(_)) => {
            return Err(flawed(
                "it holds no stack map. With `--ir`, give an object, an executable, assembly or the text of `llvm-readobj --stackmap`",
            ));
        }
    };
    let session =
        source.map(|(path, text)| (path, open(text, &settings.settings(), settings.limits())));
    let (predictions, exit) = match &session {
        Some((path, session)) => predict(session, path)?,
        None => (Vec::new(), Exit::Clean),
    };
    let (joined, predictions) = match (map, &session) {
        (Some(map), Some((_, session))) => (Some(session.join(map, predictions)), Vec::new()),
        (map, _) => (map.map(Joined::alone), predictions),
    };

    let ir = session.as_ref().map(|(path, session)| Sources::of(session, &files::display(path)));
    let predicted = predictions
        .iter()
        .flat_map(|it| it.sites.iter().map(|site| Described::predicted(&it.name, site)));
    let missing = joined.iter().flat_map(Joined::missing).filter_map(|(function, site, note)| {
        Some((function.name.as_str(), ir.as_ref()?.line(site.span.start), note))
    });
    let records = joined.iter().flat_map(Joined::records).chain(predicted).collect();
    let listing = Listing { records, missing: missing.collect(), ir };
    if json {
        json::print(&listing)?;
    } else if exit == Exit::Clean || !listing.records.is_empty() {
        text::print(&listing)?;
    }
    Ok(exit)
}

/// IR that has statepoints is what `llc` is given, unless a pass is asked for. Other IR is rewritten.
fn open(text: String, settings: &Settings, limits: Limits) -> Session {
    let mut session = Session::new(text, settings, limits);
    let module = &session.module;
    let mut insts = module.functions.values().flat_map(|function| function.body.insts.values());
    let is_final = insts.any(|inst| Statepoint::of(module, inst).is_some());
    drop(insts);
    if is_final && !settings.mem2reg && !settings.polls {
        session.settings.as_written = true;
        session.set_passes(Vec::new());
    }
    session
}

/// Tells of the errors that leave a function without records. Judging it is the job of `check`.
fn predict(session: &Session, path: &Path) -> Result<(Vec<Predicted>, Exit), Failure> {
    let mut errors = Vec::from_iter(session.diagnostics.iter().filter(|it| it.is_error()).cloned());
    let predictions = session.predictions(|outcome| {
        let placed = |found: &Diagnostic| found.clone().placed(|span| outcome.after.place(span));
        errors.extend(outcome.diagnostics.iter().filter(|it| it.is_error()).map(placed));
    });
    let locator = session.locator();
    let errors = Vec::from_iter(errors.into_iter().map(|error| locator.diagnostic(error)));
    render::diagnostics(&files::display(path), &session.text, &errors)?;
    Ok((predictions, if errors.is_empty() { Exit::Clean } else { Exit::Findings }))
}
