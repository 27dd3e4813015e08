//! Reads a log from the browser's file, and keeps what the timeline needs of it.

use std::cell::RefCell;

use js_sys::{ArrayBuffer, Uint8Array};
use rustc_hash::FxHashMap;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::api::page::{Extent, LogStep, LogView, Mark, MarkKind, Progress, ReadLog, encode};
use crate::api::{Settings, Verdict};
use crate::driver::Limits;
use crate::history::{Cause, Log, Survey, Timeline, pass_report, plain_line};
use crate::source::{LineIndex, Span};
use crate::syntax::{COMMENT_KEY, strategy_comments};

const PIECE_BYTES: usize = 1 << 20;
/// A menu of more would be of no use. The command names every function that is blamed.
const MAX_FUNCTIONS: usize = 2_000;

#[wasm_bindgen]
extern "C" {
    type FileReaderSync;
    #[wasm_bindgen(constructor)]
    fn new() -> FileReaderSync;
    #[wasm_bindgen(method, catch, js_name = readAsArrayBuffer)]
    fn read(this: &FileReaderSync, blob: &Blob) -> Result<ArrayBuffer, JsValue>;

    type TextDecoder;
    #[wasm_bindgen(constructor)]
    fn new(encoding: &str) -> TextDecoder;
    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &ArrayBuffer, options: &JsValue) -> String;
}

fn read_pieces(
    file: &Blob,
    take: &mut dyn FnMut(&str),
    progress: &mut dyn FnMut(Progress),
) -> Result<(), String> {
    let piece = |from: usize, length: usize| {
        let part = file.slice_with_f64_and_f64(from as f64, from as f64 + length as f64);
        let bytes = part.and_then(|part| FileReaderSync::new().read(&part));
        bytes.map_err(|_| "the file has changed, or is gone".to_owned())
    };
    // Windows PowerShell redirects into UTF-16.
    let is_wide = Uint8Array::new(&piece(0, 2)?.into()).to_vec() == [0xff, 0xfe];
    let decoder = TextDecoder::new(if is_wide { "utf-16" } else { "utf-8" });
    let (options, total) = (encode(&serde_json::json!({"stream": true})), file.size() as usize);
    for done in (0..total).step_by(PIECE_BYTES) {
        progress(Progress { done, total });
        take(&decoder.decode(&piece(done, PIECE_BYTES)?, &options));
    }
    Ok(())
}

struct Opened {
    settings: Settings,
    survey: Survey,
    /// The menu of functions: each one's index in the survey, and its entry.
    menu: Vec<(usize, String)>,
    /// Of the function that was asked for last, with its place in the menu.
    timeline: Option<(usize, Timeline)>,
}

thread_local! {
    /// Each log has a worker of its own.
    static OPENED: RefCell<Option<Opened>> = const { RefCell::new(None) };
}

fn open(log: Log, settings: Settings) -> Result<Opened, String> {
    let survey = Survey::new(log, &settings, Limits::PAGE)?;
    let blamed = survey.blame(log)?;
    let blamed = blamed
        .iter()
        .filter_map(|it| Some((survey.index_of(it)?, it.steps[it.guilt()?.step].pass())));
    let blamed = FxHashMap::from_iter(blamed);
    let entries = survey.functions.iter().enumerate().map(|(index, ((_, name), function))| {
        let (rank, fate) = match (blamed.get(&index), &function.end) {
            (Some(Some(pass)), _) => (0, format!("wrong after {pass}")),
            (Some(None), _) => (1, "wrong".into()),
            (None, Some(end)) => (
                2 + u32::from(!function.has_gc),
                end.verdict.map_or("not read", Verdict::name).into(),
            ),
            (None, None) => (4, "deleted".into()),
        };
        (rank, (index, format!("{name}: {fate}")))
    });
    let mut entries = Vec::from_iter(entries);
    entries.sort_by_cached_key(|&(rank, _)| rank);
    let menu = Vec::from_iter(entries.into_iter().take(MAX_FUNCTIONS).map(|(_, entry)| entry));
    Ok(Opened { settings, survey, menu, timeline: None })
}

pub fn read(
    settings: &Settings,
    asked: &ReadLog,
    mut progress: impl FnMut(Progress),
) -> Result<LogView, String> {
    let mut log = |take: &mut dyn FnMut(&str)| read_pieces(&asked.file, take, &mut progress);
    let definitions =
        Vec::from_iter(strategy_comments(&asked.definitions).map(|(_, it)| it.to_owned()));
    let preface =
        String::from_iter(definitions.iter().map(|it| format!("; {COMMENT_KEY} {}\n", it.trim())));
    let settings = Settings {
        strategies: [definitions, settings.strategies.clone()].concat(),
        ..settings.clone()
    };
    let mut opened = match OPENED.take().filter(|opened| opened.settings == settings) {
        Some(opened) => opened,
        None => open(&mut log, settings)?,
    };
    let function = asked.function.filter(|&it| it < opened.menu.len()).unwrap_or(0);
    let timeline = match opened.timeline.take().filter(|(place, _)| *place == function) {
        Some((_, timeline)) => timeline,
        None => {
            let &(index, _) = opened.menu.get(function).ok_or("its dumps hold no function")?;
            opened.survey.follow(&mut log, &[index], true)?.remove(0)
        }
    };
    let view = view(&opened, function, &timeline, asked.step, &preface);
    OPENED.set(Some(Opened { timeline: Some((function, timeline)), ..opened }));
    view.ok_or("the file has changed".into())
}

fn conclusion(Opened { survey, settings, .. }: &Opened, timeline: &Timeline) -> String {
    let source =
        survey.source_of(timeline).map(|source| format!(" (in {source})")).unwrap_or_default();
    let Some(guilt) = timeline.guilt() else {
        return format!("No pass leaves `{}` wrong{source}.", timeline.name);
    };
    let debug = timeline.finding(&guilt, settings, Limits::PAGE).and_then(|(_, found)| found.debug);
    let place = debug.map(|debug| format!(", at {debug}")).unwrap_or_default();
    let caveat = timeline.steps[guilt.step].caveat().unwrap_or_default();
    format!("{}{source}{place}. {caveat}", timeline.accusation(guilt.step))
}

fn view(
    opened: &Opened,
    function: usize,
    timeline: &Timeline,
    step: Option<usize>,
    preface: &str,
) -> Option<LogView> {
    let (steps, guilty) = (&timeline.steps, timeline.guilt().map(|guilt| guilt.step));
    let step = step.or(guilty).unwrap_or(usize::MAX).min(steps.len().checked_sub(1)?);
    let title = |cause: &Cause| match cause {
        Cause::Input { .. } => "Input".into(),
        Cause::Pass(pass) => pass.clone(),
        Cause::Unseen => "passes not in the log".to_owned(),
    };
    let earlier = step.checked_sub(1).map(|it| preface.to_owned() + &steps[it].text);
    let texts = [earlier.unwrap_or_default(), preface.to_owned() + &steps[step].text];
    let titles = ["Before", "After"].map(|when| format!("{when} {}", title(&steps[step].cause)));
    let summary = |it: &crate::history::Step| LogStep {
        title: title(&it.cause),
        verdict: it.judgement.verdict,
        line: it.line as u32,
    };
    Some(LogView {
        extent: opened.survey.extent(),
        functions: opened.menu.iter().map(|(_, entry)| entry.clone()).collect(),
        function,
        conclusion: conclusion(opened, timeline),
        guilty,
        steps: steps.iter().map(summary).collect(),
        step,
        titles: if step == 0 {
            ["Before".into(), "As the log first shows it".into()]
        } else {
            titles
        },
        marks: [
            own_lines(&texts[0], &texts[1], MarkKind::Removed),
            own_lines(&texts[1], &texts[0], MarkKind::Changed),
        ],
        texts,
        report: pass_report(timeline, step, &opened.settings, Limits::PAGE),
    })
}

/// The lines of the first function in `text`, each with its place and its code.
fn function_lines(text: &str) -> (Vec<Span>, Vec<String>) {
    let placed = text
        .split_inclusive('\n')
        .scan(0, |at, line| Some((std::mem::replace(at, *at + line.len()), line)));
    let own = placed
        .skip_while(|(_, line)| !line.starts_with("define"))
        .take_while(|(_, line)| *line != "}\n");
    let span = |at: usize, line: &str| {
        Span::new(at + line.len() - line.trim_start().len(), at + line.trim_end().len())
    };
    own.filter(|(_, line)| !plain_line(line).is_empty())
        .map(|(at, line)| (span(at, line), plain_line(line)))
        .unzip()
}

/// Marks the lines of `text` that `other` lacks, or has in another block. A log has no record of what became of which.
fn own_lines(text: &str, other: &str, kind: MarkKind) -> Vec<Mark> {
    let in_blocks = |lines: Vec<String>| {
        let mut label = String::new();
        lines.into_iter().map(move |line| {
            if !line.starts_with(' ') && !line.starts_with("define") {
                label.clone_from(&line);
            }
            (label.clone(), line)
        })
    };
    let mut others = FxHashMap::<_, usize>::default();
    in_blocks(function_lines(other).1).for_each(|line| *others.entry(line).or_default() += 1);
    let ((spans, lines), index) = (function_lines(text), LineIndex::new(text));
    let own = spans.into_iter().zip(in_blocks(lines)).filter(|(_, line)| {
        others.get_mut(line).filter(|left| **left > 0).map(|left| *left -= 1).is_none()
            && !other.is_empty()
    });
    own.map(|(span, _)| Mark::new(Extent::of(span, &index), kind)).collect()
}
