//! Several files as one program.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use statepoint_playground::api::{EndingKind, RunOptions, Settings};
use statepoint_playground::{check, run};

use crate::generator::{Shape, generate};
use crate::support::statepoint;

const MANUAL: &str = include_str!("../../docs/runtimes.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    MANUAL.split("```").filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn the_commands_of_the_manual_print_what_it_says() {
    let folder = tempfile::tempdir().unwrap();
    for (header, text) in blocks("llvm").filter_map(|block| block.split_once('\n')) {
        fs::write(folder.path().join(header.trim_start_matches(";--- ")), text).unwrap();
    }
    let programs = Path::new(env!("CARGO_BIN_EXE_statepoint")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let commands = Vec::from_iter(blocks("console").flat_map(|block| block.split("$ ").skip(1)));
    assert!(commands.len() > 4);
    for (command, expected) in commands.into_iter().filter_map(|it| it.split_once('\n')) {
        let output = Command::new("sh")
            .args(["-c", command])
            .env("PATH", &path)
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{command}");
    }
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let small = read("small.ll");
    assert!(!small.contains("@print(i64 %value)\n") && small.contains("\"gc-barrier\""), "{small}");
    let story = run(&small, &Settings::default(), &RunOptions::default()).unwrap();
    assert_eq!(story.outcome.kind, EndingKind::Fault);
}

#[test]
fn each_place_counts_from_the_start_of_its_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let texts = ["; é\r\n@x = global i8 0\r\n", "; 😀\r\r@x = global i8 1\r"];
    let paths = ["a.txt", "b.ll"].map(|name| folder.path().join(name).display().to_string());
    paths.iter().zip(texts).for_each(|(path, text)| fs::write(path, text).unwrap());
    let output = statepoint(&["check", "--program", "--json", &paths[0], &paths[1]], "");
    let found = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["diagnostics"][0];
    let place = |it: &Value| {
        (it["file"].as_str().map(str::to_owned), it["line"].as_u64(), it["start"].as_u64())
    };
    assert_eq!(found["code"], "link-clash");
    assert_eq!(place(found), (Some(paths[1].clone()), Some(3), Some(6)));
    assert_eq!(place(&found["labels"][0]), (Some(paths[0].clone()), Some(2), Some(5)));
}

#[test]
fn a_module_is_judged_in_a_program_as_it_is_alone() {
    let mut texts = vec![include_str!("../../src/syntax/tests/language.ll").to_owned()];
    texts.extend((0..5).map(|seed| generate(Shape::Mixed, seed, 1.0)));
    for text in texts {
        let told = |text: &str, lines_above: u32| {
            let report = check(text, &Settings::default());
            let found = report.diagnostics.into_iter().filter(|it| it.code != "missing-definition");
            let functions =
                report.functions.into_iter().map(|it| (it.name, it.verdict, it.relocates));
            (
                Vec::from_iter(found.map(|it| (it.place.line - lines_above, it.message))),
                Vec::from_iter(functions),
            )
        };
        let first = ";--- first.ll\n@first.only = global { float, i7 } zeroinitializer, !note !0\n!0 = !{}\n;--- second.ll\n";
        assert_eq!(told(&[first, &text].concat(), 4), told(&text, 0));
    }
}
