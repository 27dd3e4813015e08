//! The flags that choose a moment, for a link or a picture.

use super::Failure;
use super::run::choice;
use crate::api::page::inspect::Stage;
use crate::api::page::{Extent, Scene, SceneCursor, SceneRun};
use crate::share::opt::quoted;
use crate::source::LineIndex;

#[derive(clap::Args)]
#[command(next_help_heading = "The moment")]
pub struct SceneFlags {
    /// Stop the rewrite after this stage
    #[arg(long, ignore_case = true)]
    stage: Option<Stage>,
    /// Show statepoints in full, not folded
    #[arg(long)]
    exact: bool,
    /// Put the cursor there
    #[arg(long, value_name = "LINE[:COLUMN]", value_parser = position)]
    cursor: Option<(u32, Option<u32>)>,
    /// The pointer that the graph follows, as in '%obj'
    #[arg(long, value_name = "NAME")]
    pointer: Option<String>,
    /// Turn the graph, so that its edges run to the right
    #[arg(long)]
    across: bool,
    /// Stop the run after this many steps, or at its `end`
    #[arg(long, value_name = "N", value_parser = step)]
    step: Option<u64>,
    /// Answer one of the choices of the run, as in '%n=5'
    #[arg(long = "choose", value_name = "NAME=VALUE", value_parser = choice)]
    choices: Vec<(String, String)>,
}

fn position(text: &str) -> Result<(u32, Option<u32>), &'static str> {
    let number = |it: &str| it.parse().ok().filter(|&it| it > 0).ok_or("expected 12 or 12:5");
    match text.split_once(':') {
        Some((line, column)) => Ok((number(line)?, Some(number(column)?))),
        None => Ok((number(text)?, None)),
    }
}

fn step(text: &str) -> Result<u64, &'static str> {
    let number = if text == "end" { Ok(SceneRun::END) } else { text.parse() };
    number.map(|it| it.min(SceneRun::END)).map_err(|_| "expected a number or `end`")
}

impl SceneFlags {
    /// Changes what the flags name in `scene`, which is a moment of `source`.
    pub fn apply(&self, scene: &mut Scene, source: &str) -> Result<(), Failure> {
        scene.stage = self.stage.or(scene.stage);
        scene.after |= self.stage.is_some();
        scene.exact |= self.exact;
        scene.across = self.across.then_some(true).or(scene.across);
        let pointer = self.pointer.as_ref().map(|it| format!("%{}", it.trim_start_matches('%')));
        scene.pointer = pointer.or(scene.pointer.take());
        if let Some((line, column)) = self.cursor {
            let from = offset_of(source, line, column)
                .ok_or_else(|| Failure::usage(format!("the text has no line {line}")))?;
            scene.cursor =
                Some(SceneCursor { source: Extent { from, to: from }, ..Default::default() });
        }
        if self.step.is_some() || !self.choices.is_empty() {
            let run = scene.run.get_or_insert_default();
            run.step = self.step.unwrap_or(run.step);
            run.choices.extend(self.choices.iter().cloned());
        }
        Ok(())
    }
}

/// Without a column, that of the line's first word.
fn offset_of(source: &str, line: u32, column: Option<u32>) -> Option<u32> {
    let lines = LineIndex::new(source);
    let span = (line <= lines.line(source.len() as u32)).then(|| lines.line_span(line))?;
    let text = source[span.range()].trim_end();
    let within = match column {
        Some(column) => text.char_indices().nth(column as usize - 1).map_or(text.len(), |it| it.0),
        None => text.len() - text.trim_start().len(),
    };
    Some(lines.to_utf16(span.start + within as u32))
}

/// The flags that would choose `scene` in `source`, each after a space.
pub fn flags_of(scene: &Scene, source: &str) -> String {
    let lines = LineIndex::new(source);
    let cursor = scene.cursor.map(|it| lines.line_column(lines.to_bytes(it.source.from)));
    let mut flags = Vec::new();
    flags.extend(scene.stage.map(|it| format!("stage={it:?}").to_lowercase()));
    flags.extend(scene.exact.then(|| "exact".into()));
    flags.extend(cursor.map(|it| format!("cursor={}:{}", it.line, it.column)));
    flags.extend(scene.pointer.iter().map(|it| format!("pointer={}", quoted(it))));
    flags.extend((scene.across == Some(true)).then(|| "across".into()));
    if let Some(SceneRun { step, choices, .. }) = &scene.run {
        flags.push(if *step >= SceneRun::END { "step=end".into() } else { format!("step={step}") });
        let choose = |(name, answer)| format!("choose={}", quoted(&format!("{name}={answer}")));
        flags.extend(choices.iter().map(choose));
    }
    flags.iter().flat_map(|flag| [" --", flag]).collect()
}
