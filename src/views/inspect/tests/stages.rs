use super::*;
use crate::api::page::MarkKind;
use crate::api::page::inspect::CountChanges;
use crate::views::inspect::count_changes;

/// The first word of each line that `stage` marks as changed, with its label.
fn marked(text: &str, stage: Stage) -> Vec<String> {
    let view = view(&session(text), &Show { stage: Some(stage), ..Show::default() });
    let panes = [(text, &view.before), (&view.text, &view.after)];
    let marks =
        panes.iter().flat_map(|(text, pane)| pane.marks.iter().map(move |mark| (text, mark)));
    let changes =
        marks.filter(|(_, mark)| matches!(mark.kind, MarkKind::Changed | MarkKind::Removed));
    let describe = |(text, mark): (&&str, &crate::api::page::Mark)| {
        let word = text[mark.extent.from as usize..].split(' ').next().unwrap();
        format!("{word}: {}", mark.label.as_ref().unwrap())
    };
    changes.map(describe).collect()
}

fn every_stage() -> String {
    let body = "  %a8 = getelementptr i8, P %a, i64 8
  %either = select i1 %c, P %a8, P %b
  %field = getelementptr i8, P %b, i64 8
  call void @poll()
  store P %field, P %either
  ret void
dead:
  unreachable ";
    function("i1 %c, P noalias %a, P %b", body)
}

#[test]
fn each_stage_marks_its_own_changes() {
    let text = every_stage();
    assert_eq!(marked(&text, Stage::Normalise), ["unreachable: removed"]);
    assert_eq!(marked(&text, Stage::Bases), ["%either.base: new"]);
    assert_eq!(marked(&text, Stage::Rematerialise), ["%field.remat: new"]);
    let added =
        ["%statepoint_token", "%either.relocated", "%either.base.relocated", "%b.relocated"];
    let mut found = marked(&text, Stage::Statepoints);
    found[1..]
        .sort_by_key(|line| added.iter().position(|name| line.starts_with(&format!("{name}:"))));
    assert_eq!(found, added.map(|name| format!("{name}: new")));
    assert_eq!(
        marked(&text, Stage::Relocations),
        [
            "define: promises removed",
            "%field.remat: now reads %b.relocated",
            "store: now reads %field.remat",
        ]
    );
    let tallies = count_changes(&session(&text), &CountChanges { at: 0 });
    assert_eq!(tallies[1].first, Some(offset(&text, "%either = ")));
    let tallies: Vec<_> = tallies.iter().map(|it| (it.added, it.changed, it.removed)).collect();
    assert_eq!(tallies, [(0, 0, 1), (1, 0, 0), (1, 0, 0), (4, 0, 0), (0, 3, 0)]);
}

#[test]
fn the_last_stage_is_the_result() {
    let session = session(&every_stage());
    let text_at = |stage| view(&session, &Show { stage, ..Show::default() }).text;
    assert_eq!(text_at(Some(Stage::Relocations)), text_at(None));
    assert_ne!(text_at(Some(Stage::Statepoints)), text_at(None));
}

#[test]
fn uses_are_stale_until_the_last_stage() {
    let (session, stage) = (session(&example("first-relocate")), Some(Stage::Statepoints));
    let target = in_output(&session, "%after = ^load", stage);
    let answer = written(&Inspector::default().inspect(&session, &Inspect { target, stage }));
    assert_says(&answer, &["%obj here [unrelocated]", "illegal for now"]);
}
