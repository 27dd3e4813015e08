//! `statepoint draw`

use std::io::Write;
use std::path::PathBuf;

use super::scene::SceneFlags;
use super::settings::SettingFlags;
use super::{Exit, Failure, files, link, render};
use crate::api::page::{DrawFile, Look, PictureKind, SceneMap, SceneRun};
use crate::api::{RunOptions, Settings, Severity};
use crate::draw::{self, Refusal};
use crate::driver::{Limits, Session};
use crate::story::{self, Obstacle};

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM IR, or a link, which brings its settings and its moment; - is standard input
    file: PathBuf,
    /// What to draw
    #[arg(long, default_value = "panes")]
    view: PictureKind,
    /// Write the SVG to this file; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The function to draw [default: the first with a statepoint; for a run, as in `run`]
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// A real stack map, whose frame is drawn in place of the predicted one
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Draw only this pane
    #[arg(long, value_parser = ["before", "after"])]
    pane: Option<String>,
    #[arg(long, default_value = "light", value_parser = ["light", "dark"])]
    theme: String,
    /// Leave out the annotations, and After beside Before
    #[arg(long)]
    hide_answers: bool,
    /// Write ptr¹ for ptr addrspace(1)
    #[arg(long)]
    short_types: bool,
    #[command(flatten)]
    scene: SceneFlags,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let Arguments { file, view, output, pane, .. } = &arguments;
    let (header, text) = link::read_input(file)?;
    if files::is_input(output, file, &text) {
        return Err(Failure::usage("the picture would replace its own input"));
    }
    let (mut header, given) = (header.unwrap_or_default(), arguments.settings.settings());
    arguments.scene.apply(&mut header.scene, &text)?;
    if let Some(path) = &arguments.map {
        let bytes = files::read_bytes(path, Limits::COMMAND_LINE.input_bytes)?;
        let bytes = bytes.ok_or_else(|| Failure::usage(Limits::COMMAND_LINE.too_large()))?;
        header.scene.map = Some(SceneMap::new(&bytes, false, None));
    }
    let settings = if given == Settings::default() { header.settings } else { given };
    let session = Session::new(text, &settings, Limits::COMMAND_LINE);
    let look = Look {
        is_dark: arguments.theme == "dark",
        hides_answers: arguments.hide_answers,
        short_types: arguments.short_types,
        before: pane.as_deref() != Some("after"),
        after: pane.as_deref() != Some("before"),
    };
    let function = arguments.function.clone().or(header.function);
    let request = DrawFile { kind: *view, function, scene: header.scene, look };
    check_run(&session, &request)?;
    let svg = match draw::file(&session, &request) {
        Ok(svg) => svg,
        Err(Refusal::NoSuchMoment(why)) => return Err(Failure::usage(why)),
        Err(Refusal::CannotDraw(why)) => {
            let mut errors = session.report().diagnostics;
            errors.retain(|found| found.severity == Severity::Error);
            render::diagnostics(&link::name_of(file), &session.text, &errors)?;
            return Err(Failure::Message(Exit::Findings, why));
        }
    };
    let mut out = files::Output::create(output)?;
    out.write_all(svg.as_bytes())?;
    out.finish()?;
    Ok(Exit::Clean)
}

/// A mistyped choice or step would otherwise give another picture without a word.
fn check_run(session: &Session, request: &DrawFile) -> Result<(), Failure> {
    let Some(run) = request.scene.run.clone() else { return Ok(()) };
    let function = run.function.or(request.function.clone());
    let (as_written, choices) = (run.as_written, run.choices);
    match story::tell(
        session,
        &RunOptions { function, as_written, choices, ..Default::default() },
        0,
    ) {
        Err(Obstacle::BadChoice(why)) => Err(Failure::usage(why)),
        Ok(story) if (story.step_count + 1..SceneRun::END).contains(&run.step) => {
            Err(Failure::usage(format!("the run ends at step {}", story.step_count)))
        }
        _ => Ok(()),
    }
}
