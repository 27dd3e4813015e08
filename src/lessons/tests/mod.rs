//! Every lesson in www/lessons, a teacher's own included.

mod answers;
mod mutants;

use std::fs;
use std::path::{Path, PathBuf};

use crate::api::Rubric;
use crate::api::run::Setup;

struct Lesson {
    folder: String,
    start: String,
    task: Rubric,
}

impl Lesson {
    fn complaints(&self, text: &str) -> Vec<String> {
        super::complaints(text, &self.task).into_iter().flatten().collect()
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("www/lessons")
}

fn lessons() -> Vec<Lesson> {
    let paths = fs::read_dir(root()).unwrap().map(|entry| entry.unwrap().path());
    let lesson = |path: &Path| {
        let folder = path.file_name().unwrap().to_string_lossy().into_owned();
        let read = |file| fs::read_to_string(path.join(file)).expect(file);
        let goals = serde_json::from_str(&read("goals.json")).expect(&folder);
        let settings = fs::read_to_string(path.join("settings.json")).unwrap_or("{}".into());
        let settings = serde_json::from_str(&settings).expect(&folder);
        let task = Rubric { goals, solution: read("solution.ll"), settings };
        Lesson { folder, start: read("start.ll"), task }
    };
    let all: Vec<_> = paths.filter(|path| path.is_dir()).map(|path| lesson(&path)).collect();
    assert!(!all.is_empty());
    all
}

#[test]
fn each_task_fails_as_given_and_passes_with_its_solution() {
    for lesson in lessons() {
        assert_ne!(lesson.complaints(&lesson.start), [""; 0], "{}", lesson.folder);
        assert_eq!(lesson.complaints(&lesson.task.solution), [""; 0], "{}", lesson.folder);
    }
}

#[test]
fn no_task_is_solved_by_deleting_lines() {
    for lesson in lessons() {
        let lines: Vec<_> = lesson.start.lines().collect();
        for start in 0..lines.len() {
            for end in start + 1..=lines.len() {
                let text = [&lines[..start], &lines[end..]].concat().join("\n");
                assert_ne!(lesson.complaints(&text), [""; 0], "{text}");
            }
        }
    }
}

#[test]
fn no_task_is_solved_by_switching_the_collector_off() {
    let tricks = [
        ("gc \"statepoint-example\"", ""),
        ("addrspace(1)", "addrspace(9)"),
        ("@do_work()\n", "@do_work() \"gc-leaf-function\"\n"),
        ("@grow_heap()\n", "@grow_heap() \"gc-leaf-function\"\n"),
        ("toy-lang", "statepoint-example"),
    ];
    for lesson in lessons() {
        for (old, new) in tricks {
            let text = lesson.start.replace(old, new);
            assert_ne!(lesson.complaints(&text), [""; 0], "{text}");
        }
    }
}

#[test]
fn each_choice_that_a_goal_makes_is_one_that_the_run_meets() {
    for Lesson { folder, task, .. } in lessons() {
        let session = super::Session::new(task.solution, &task.settings, super::LIMITS);
        for choices in task.goals.iter().flat_map(|goal| &goal.runs) {
            let story = crate::story::PreparedRun::with(
                &session,
                &Setup::default(),
                super::MAX_STEPS,
                |it| it.story(choices, 0),
            );
            let met = story.unwrap().choices;
            for (name, value) in choices {
                let is_met = met.iter().any(|met| (&met.name, &met.value) == (name, value));
                assert!(is_met, "{folder}: {name} = {value}");
            }
        }
    }
}

#[test]
fn each_lesson_asks_for_a_clean_text_and_the_same_behaviour() {
    for Lesson { folder, task, .. } in lessons() {
        assert!(task.goals.iter().any(|goal| goal.clean), "{folder}");
        assert!(task.goals.iter().any(|goal| !goal.runs.is_empty()), "{folder}");
    }
}
