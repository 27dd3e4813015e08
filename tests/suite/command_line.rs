//! Exit statuses, streams and flags of `check`, `rewrite` and `opt`.

use std::io::Write;
use std::process::{Command, Stdio};

const SAFE: &str = r#"declare void @poll()
define ptr addrspace(1) @keep(ptr addrspace(1) %object) gc "coreclr" {
  call void @poll()
  call void @poll()
  ret ptr addrspace(1) %object
}
"#;

const BROKEN: &str = "define void @broken() {\n  retrun void\n}\n";

pub struct Ended {
    pub status: i32,
    pub out: String,
    pub messages: String,
}

pub fn run(arguments: &[&str], input: &str) -> Ended {
    let output = crate::support::statepoint(arguments, input);
    let [out, messages] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ended { status: output.status.code().unwrap(), out, messages }
}

#[test]
fn check_shows_the_place_without_colour_in_a_pipe() {
    let clean = run(&["check", "-"], SAFE);
    assert_eq!(
        (clean.status, clean.messages.lines().next()),
        (0, Some("<stdin>: safe, 2 statepoints added by the rewrite, 2 relocates"))
    );
    let broken = run(&["check", "-"], BROKEN);
    assert_eq!((broken.status, broken.out.as_str()), (1, ""));
    assert!(
        broken.messages.contains("<stdin>:2:3") && broken.messages.contains("2 |   retrun void")
    );
    assert!(!broken.messages.contains('\x1b'));
}

#[test]
fn check_goes_on_after_a_missing_file_and_prints_one_report() {
    let ended = run(&["check", "--json", "missing.ll", "-"], &format!("{SAFE}{BROKEN}"));
    assert_eq!(ended.status, 2);
    assert!(ended.messages.contains("cannot read missing.ll"));
    let report: serde_json::Value = serde_json::from_str(&ended.out).unwrap();
    let (found, keep) = (&report["diagnostics"][0], &report["functions"][0]);
    let picked = serde_json::json!([
        report["schema"],
        found["file"],
        found["code"],
        found["line"],
        keep["relocates"]
    ]);
    assert_eq!(picked, serde_json::json!([1, "<stdin>", "syntax", 8, 2]));
}

#[test]
fn codes_are_checked_and_strategies_can_be_defined() {
    let unknown = SAFE.replace("coreclr", "toy");
    let status = |flags: &[&str]| run(&[&["check", "-"], flags].concat(), &unknown).status;
    assert_eq!(status(&[]), 1);
    assert_eq!(status(&["--strategy", "toy addrspaces=1"]), 0);
    assert_eq!(status(&["--allow", "no-such-code"]), 2);
    assert_eq!(status(&["--strategy", "toy addrspaces=one"]), 2);
}

#[test]
fn the_limit_on_relocates_holds_for_the_whole_module() {
    let two_functions =
        format!("{SAFE}{}", SAFE.split_once('\n').unwrap().1.replace("@keep", "@hold"));
    assert_eq!(run(&["check", "-", "--max-relocates=4"], &two_functions).status, 0);
    let past = run(&["rewrite", "-", "--max-relocates=3"], &two_functions);
    assert_eq!((past.status, past.out.matches(".relocated").count() > 0), (1, true));
    assert!(
        past.messages.contains("`@hold` needs 2 relocates at 2 statepoints"),
        "{}",
        past.messages
    );
    assert_eq!(
        run(&["opt", "-S", "-rewrite-statepoints-for-gc", "-max-relocates=3"], &two_functions)
            .status,
        1
    );
}

#[test]
fn what_was_not_read_or_checked_cannot_be_allowed() {
    for (code, input) in [
        ("syntax", BROKEN.to_owned()),
        ("not-ir", "int main() {}".to_owned()),
        ("undefined-name", SAFE.replace("1) %object\n", "1) %other\n")),
        ("unknown-strategy", SAFE.replace("coreclr", "toy")),
        ("ill-formed", SAFE.replace("  ret", "  %n = add i8 %n, 1\n  ret")),
    ] {
        let ended = run(&["check", "-", "--allow", code], &input);
        assert_eq!(ended.status, 1, "{code}");
        assert!(ended.messages.contains("`--allow` does not drop"), "{}", ended.messages);
    }
    assert_eq!(run(&["check", "-", "--allow=limit-exceeded", "--max-relocates=1"], SAFE).status, 1);
}

#[test]
fn allowing_that_opt_fails_does_not_allow_that_it_miscompiles() {
    let input = include_str!("../files/opt-fails/leaf-invoke-into-loop.ll");
    let status = |codes| run(&["check", "-", "--allow", codes], input).status;
    assert_eq!((status("opt-fails"), status("opt-fails,opt-miscompiles")), (1, 0));
}

#[test]
fn rewrite_never_replaces_its_input_by_less() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["module.ll", "link.ll"].map(|name| folder.path().join(name));
    std::fs::write(&file, "").unwrap();
    std::fs::hard_link(&file, &link).unwrap();
    let [path, link] = [&file, &link].map(|path| path.to_str().unwrap());
    let with_metadata = SAFE.replace("()\n  ret", "(), !dbg !7\n  ret");
    for (text, status) in [(format!("{SAFE}{BROKEN}"), 1), (with_metadata, 2)] {
        std::fs::write(&file, &text).unwrap();
        for (input, output) in [(path, path), (path, link), ("-", path)] {
            assert_eq!(run(&["rewrite", input, "-o", output], &text).status, status);
            assert_eq!(std::fs::read_to_string(output).unwrap(), text);
        }
        assert!(run(&["rewrite", path], "").out.contains("%object.relocated"));
    }
    std::fs::write(&file, SAFE).unwrap();
    assert_eq!(run(&["rewrite", path, "-o", path], "").status, 0);
    assert!(std::fs::read_to_string(path).unwrap().contains("%object.relocated"));
}

#[test]
fn an_output_file_is_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.ll");
    std::fs::write(&file, "old").unwrap();
    let opt = ["opt", "-S", "-rewrite-statepoints-for-gc", "-o", file.to_str().unwrap()];
    assert_eq!(run(&[&opt[..], &["-max-relocates=1"]].concat(), SAFE).status, 1);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "old");
    assert_eq!(run(&opt, SAFE).status, 0);
    assert!(std::fs::read_to_string(&file).unwrap().contains("%object.relocated"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_rewritten_module_keeps_its_strategy() {
    let toy = SAFE.replace("coreclr", "toy").replace("(1)", "(3)");
    let commented = format!("; gc-strategy: toy addrspaces=3\n{toy}");
    for (arguments, input) in [
        (&["rewrite", "-"][..], &commented),
        (&["rewrite", "-", "--strategy", "toy addrspaces=3"], &toy),
        (&["opt", "-S", "-rewrite-statepoints-for-gc"], &commented),
    ] {
        let again = run(&["check", "-"], &run(arguments, input).out);
        assert_eq!(again.status, 0, "{}", again.messages);
    }
}

#[test]
fn defining_an_unknown_strategy_manages_the_spaces_in_use() {
    let check = |text: &str| statepoint_playground::check(text, &Default::default());
    for space in ["addrspace(3)", ""] {
        let text = SAFE.replace("coreclr", "toy").replace("addrspace(1)", space);
        let fixed = crate::support::apply(&text, &check(&text).diagnostics[0].fixes[0]);
        assert_eq!(check(&fixed).functions[0].relocates, 2, "{fixed}");
    }
}

#[test]
fn an_input_past_the_limit_is_a_finding() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(257 << 20).unwrap();
    let ended = run(&["check", "--json", file.path().to_str().unwrap()], "");
    let report: serde_json::Value = serde_json::from_str(&ended.out).unwrap();
    assert_eq!((ended.status, &report["diagnostics"][0]["code"]), (1, &"limit-exceeded".into()));
}

#[test]
fn marks_that_lie_far_apart_are_all_shown_at_their_places() {
    let twice = "%n = add i8 1, 1";
    for (between, place) in [("\n", "<stdin>:5002:1"), (" ", "<stdin>:2:5017")] {
        let input = format!("define void @f() {{\n{twice}{}{twice}\n}}", between.repeat(5000));
        let messages = run(&["check", "-"], &input).messages;
        assert!(messages.contains(place) && messages.contains("first defined here"), "{messages}");
        assert_eq!(messages.matches(twice).count(), 2, "{messages}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly_and_keeps_its_status() {
    let faulty = format!("{SAFE}{BROKEN}");
    for (arguments, input, status) in [
        (["rewrite", "-", "--mem2reg"], SAFE, 0),
        (["rewrite", "-", "--mem2reg"], &faulty, 1),
        (["report", "-", "--mem2reg"], &faulty, 1),
        (["check", "-", "--json"], &faulty, 1),
        (["check", "-", "--mem2reg"], &faulty, 1),
        (["opt", "-S", "-"], &faulty, 1),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_statepoint"));
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        drop((child.stdout.take(), child.stderr.take()));
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(status), "{arguments:?}");
    }
}

#[test]
fn the_triple_decides_which_calls_are_of_the_c_library() {
    let input = SAFE
        .replace("declare void @poll()", "declare i32 @strlen(ptr)")
        .replace("void @poll()", "i32 @strlen(ptr null)");
    for (triple, is_leaf) in [("x86_64-pc-linux-gnux32", true), ("x86_64-pc-linux-gnu", false)] {
        let out =
            run(&["opt", "-S", "-rewrite-statepoints-for-gc", "-mtriple", triple], &input).out;
        assert_eq!(out.contains("@strlen(ptr null)"), is_leaf, "{out}");
    }
}

#[test]
fn opt_takes_every_spelling_of_its_flags() {
    let expected = run(&["opt", "-S", "-passes=rewrite-statepoints-for-gc"], SAFE).out;
    assert!(expected.contains("%object.relocated"));
    for flags in [
        "--S --passes rewrite-statepoints-for-gc - -o -",
        "-mem2reg -rewrite-statepoints-for-gc -verify -verify-safepoint-ir -S",
        "-S -passes=function(mem2reg),rewrite-statepoints-for-gc,function(verify<safepoint-ir>)",
        "-S -p=rewrite-statepoints-for-gc -rs4gc-clobber-non-live --spp-rematerialization-threshold 3",
    ] {
        let ended = run(&Vec::from_iter(["opt"].into_iter().chain(flags.split(' '))), SAFE);
        assert_eq!((ended.status, &ended.out), (0, &expected), "{flags}: {}", ended.messages);
    }
}

#[test]
fn opt_refuses_what_it_cannot_do_by_name() {
    for (flag, named) in
        [("-passes=verify,instcombine", "'instcombine'"), ("-O2", "`-O2`"), ("-S=false", "bitcode")]
    {
        let ended = run(&["opt", "-S", flag], SAFE);
        assert_eq!((ended.status, ended.out.as_str()), (1, ""));
        assert!(ended.messages.contains(named), "{}", ended.messages);
    }
    let unknown =
        run(&["opt", "-S", "-rewrite-statepoints-for-gc"], &SAFE.replace("coreclr", "toy"));
    assert_eq!(
        (unknown.status, unknown.messages.as_str()),
        (1, "LLVM ERROR: unsupported GC: toy\n")
    );
}
