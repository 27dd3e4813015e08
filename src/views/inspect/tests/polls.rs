use super::*;
use crate::api::page::inspect::CountChanges;
use crate::api::page::{Annotations, MarkKind};
use crate::views::inspect::count_changes;

fn polling() -> Settings {
    Settings { polls: true, ..Settings::default() }
}

fn polled(text: &str) -> Session {
    Session::new(text, &polling(), Limits::PAGE)
}

fn file(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/files/polls/{name}.ll", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

#[test]
fn every_back_edge_says_why_it_has_a_poll_or_none() {
    let session = polled(&example("polls"));
    assert_says(
        &ask(&session, "br i1 %is_last"),
        &["# Back edge to %walk [◇ poll]", "no bound", "# Live across the poll [1 pointer]"],
    );
    assert_says(
        &ask(&session, "br i1 %more"),
        &["# Back edge to %count [no poll: counted]", "line 18 ends it after at most 65,535 trips"],
    );
    assert_says(
        &ask(&session, "br i1 %failed"),
        &["# Back edge to %retry [no poll: has a call]", "the call to @send on line 21"],
    );
    assert_says(
        &ask(&session, "br label %walk"),
        &["# Entry poll", "line 22 [no poll: has a call]"],
    );
    assert_says(&ask(&polled(&file("cycles")), "br label %ping"), &["[no poll: irreducible]"]);
    assert_says(&ask(&polled(&example("stale-use")), "ret "), &["for want of a poll function"]);
    assert!(!before(&example("polls"), "br i1 %more").contains("Back edge"));
}

#[test]
fn the_panes_and_the_graph_mark_the_polls() {
    let session = polled(&example("polls"));
    let view = view(&session, &Show::default());
    let labels = |pane: &Annotations| -> Vec<String> {
        let marks =
            pane.marks.iter().filter(|it| matches!(it.kind, MarkKind::Poll | MarkKind::NoPoll));
        marks.filter_map(|mark| mark.label.clone()).collect()
    };
    let spared = ["no poll: counted", "no poll: has a call"];
    assert_eq!(labels(&view.before), [spared, ["◇ entry poll", "◇ poll"]].concat());
    assert_eq!(labels(&view.after), ["◇ entry poll", "◇ back-edge poll"]);

    let branch = offset(&session.text, "br i1 %is_last");
    let level = view.rows.iter().find(|row| row.level && row.source.from == branch).unwrap();
    let printed = String::from_utf16_lossy(
        &Vec::from_iter(view.text.encode_utf16())[level.output.from as usize..],
    );
    assert!(printed.starts_with("br i1 %is_last"), "{printed}");

    let request = Draw { target: in_source(branch), stage: None, pointer: None };
    let graph = Inspector::default().draw(&session, &request).unwrap();
    let notes = graph.edges.iter().flat_map(|edge| {
        let header = &graph.nodes[edge.to].name;
        edge.notes
            .iter()
            .filter(|note| note.text.contains("poll"))
            .map(move |note| format!("{header}: {}", note.text))
    });
    assert_eq!(
        notes.collect::<Vec<_>>(),
        ["walk: ◇ poll", "count: no poll: counted", "retry: no poll: has a call"]
    );
}

#[test]
fn polls_are_a_stage_only_when_they_are_on() {
    let text = example("polls");
    let added = |session: &Session| -> Vec<u64> {
        count_changes(session, &CountChanges { at: 0 }).iter().map(|it| it.added).collect()
    };
    assert_eq!(added(&polled(&text))[..2], [8, 0]);
    assert_eq!((added(&polled(&text)).len(), added(&session(&text)).len()), (6, 5));
    let shown = view(&polled(&text), &Show { stage: Some(Stage::Polls), ..Show::default() }).text;
    assert!(shown.contains("call void @gc_slow_path()") && !shown.contains("statepoint_token"));
}

#[test]
fn every_place_of_a_polled_function_has_an_answer() {
    let poll_function = include_str!("../../../../tests/fixtures/poll-function.ll");
    let given_one = ["invoke", "base-phi", "stale-use"].map(|name| example(name) + poll_function);
    let files = ["cycles-with-polls", "stack-and-returns", "only-declared", "no-poll-function"];
    for text in given_one.into_iter().chain(files.map(file)).chain([example("polls")]) {
        ask_everything(&text, &polling());
    }
}
