//! The answers, read as the page would show them.

#[cfg(feature = "cli")]
mod agreement;
mod calls;
mod graph;
mod places;
mod pointers;
mod polls;
mod stages;

use super::Inspector;
use crate::api::Settings;
use crate::api::page::inspect::{Card, Draw, Inspect, Prose, Stage, Target};
use crate::api::page::{Extent, Show};
use crate::driver::{Limits, Session};
use crate::views::view;

const DECLARATIONS: &str = "declare void @poll()\ndeclare i32 @personality(...)\n";

/// A function `@f` that begins on line 1. `P` stands for a GC pointer's type.
fn function(params: &str, body: &str) -> String {
    let header = format!("define void @f({params}) gc \"coreclr\" personality ptr @personality {{");
    format!("{header}\n{body}\n}}\n{DECLARATIONS}").replace("P ", "ptr addrspace(1) ")
}

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{}/www/examples/{name}.ll", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn session(text: &str) -> Session {
    Session::new(text, &Settings::default(), Limits::PAGE)
}

/// The offset of the `^` in `marked`, which without it is a part of `text`.
fn offset(text: &str, marked: &str) -> u32 {
    let start = text.find(&marked.replace('^', "")).unwrap_or_else(|| panic!("{marked} in {text}"));
    (start + marked.find('^').unwrap_or(0)) as u32
}

fn in_source(at: u32) -> Target {
    Target { source: Extent { from: at, to: at }, ..Target::default() }
}

/// What the page would ask with its cursor at `marked` in the After pane.
fn in_output(session: &Session, marked: &str, stage: Option<Stage>) -> Target {
    let view = view(session, &Show { stage, ..Show::default() });
    let at = offset(&view.text, marked);
    let row = view.rows.iter().find(|row| at <= row.output.to).unwrap();
    let named =
        view.after.occurrences.iter().find(|it| (it.extent.from..=it.extent.to).contains(&at));
    Target { source: row.source, in_output: true, inst: row.inst, local: named.map(|it| it.local) }
}

fn plain(prose: &Prose) -> String {
    prose.0.iter().map(|piece| piece.text.as_str()).collect()
}

/// One line for each title, paragraph and fact, with badges in brackets.
fn written(cards: &[Card]) -> String {
    let mut lines = Vec::new();
    for card in cards {
        let badge = card.badge.as_ref().map(|badge| format!(" [{}]", badge.text));
        lines.push(format!("# {}{}", plain(&card.title), badge.unwrap_or_default()));
        lines.extend(card.paragraphs.iter().map(plain));
        for fact in &card.facts {
            let badge = fact.badge.as_ref().map(|badge| format!(" [{}]", badge.text));
            lines.push(format!(
                "{}{}: {}",
                plain(&fact.term),
                badge.unwrap_or_default(),
                plain(&fact.text)
            ));
        }
        lines.extend((card.unlisted > 0).then(|| format!("({} more)", card.unlisted)));
    }
    lines.join("\n")
}

fn ask(session: &Session, marked: &str) -> String {
    let target = in_source(offset(&session.text, marked));
    written(&Inspector::default().inspect(session, &Inspect { target, stage: None }))
}

fn before(text: &str, marked: &str) -> String {
    ask(&session(text), marked)
}

fn after(text: &str, marked: &str) -> String {
    let session = session(text);
    let target = in_output(&session, marked, None);
    written(&Inspector::default().inspect(&session, &Inspect { target, stage: None }))
}

#[track_caller]
fn assert_says(answer: &str, expected: &[&str]) {
    for phrase in expected {
        assert!(answer.contains(phrase), "{phrase:?} is not in:\n{answer}");
    }
}

/// Asks about every line and name of both panes, at every stage.
fn ask_everything(text: &str, settings: &Settings) {
    let (session, mut inspector) =
        (Session::new(text, settings, Limits::PAGE), Inspector::default());
    for stage in Stage::all(settings).iter().copied().map(Some).chain([None]) {
        let view = view(&session, &Show { stage, ..Show::default() });
        let mut targets = Vec::new();
        for row in &view.rows {
            let target =
                Target { source: row.source, in_output: true, inst: row.inst, local: None };
            let named = view.after.occurrences.iter();
            let named =
                named.filter(|it| (row.output.from..row.output.to).contains(&it.extent.from));
            let named = named.filter(|_| stage.is_none());
            targets
                .extend(named.map(|it| Target { local: Some(it.local), ..target }).chain([target]));
        }
        if stage.is_none() {
            let ends = text.match_indices('\n').map(|(at, _)| at as u32);
            let named = view.before.occurrences.iter().map(|it| it.extent.from);
            targets.extend(ends.chain(named).map(in_source));
        }
        for target in targets {
            let cards = inspector.inspect(&session, &Inspect { target, stage });
            let answer = written(&cards);
            assert!(!answer.contains("badref") && !answer.contains("{}"), "{answer}\n{text}");
            assert!(
                cards.iter().all(|card| card.paragraphs.len() + card.facts.len() > 0),
                "{answer}"
            );
            if let Ok(graph) = inspector.draw(&session, &Draw { target, stage, pointer: None }) {
                assert!(graph.edges.iter().all(|edge| edge.from.max(edge.to) < graph.nodes.len()));
            }
        }
    }
}

/// `INSPECT_FILES` names another folder to go through, such as a corpus.
#[test]
fn every_place_of_every_example_has_an_answer() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/www/examples");
    let folder = std::env::var("INSPECT_FILES").unwrap_or(examples.into());
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for path in paths {
        println!("{}", path.display());
        let text = std::fs::read_to_string(path).unwrap();
        let promoting = Settings { mem2reg: true, ..Settings::default() };
        ask_everything(&text, &Settings::default());
        if text.contains("alloca") {
            ask_everything(&text, &promoting);
        }
    }
}

#[test]
fn a_question_about_an_older_text_is_harmless() {
    let target = Target { in_output: true, inst: Some(9999), local: Some(9999), ..in_source(9999) };
    let ask =
        |text: &str| Inspector::default().inspect(&session(text), &Inspect { target, stage: None });
    assert_says(&written(&ask(&example("loop"))), &["# Function @sum"]);
    assert_eq!(ask(""), []);
}

#[test]
fn a_name_links_to_its_definition_in_utf16() {
    let text = format!("; \u{1f600}\n{}", example("derived-pointer"));
    let units = |marked| text[..offset(&text, marked) as usize].encode_utf16().count() as u32;
    let target = in_source(units("call void @do_work"));
    let cards = Inspector::default().inspect(&session(&text), &Inspect { target, stage: None });
    let field = cards[1].facts.iter().find(|fact| plain(&fact.term) == "%field").unwrap();
    assert_eq!(field.term.0[0].link.unwrap().source.from, units("%field = "));
}
