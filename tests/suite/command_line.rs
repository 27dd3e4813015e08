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
        (clean.status, clean.messages.as_str()),
        (0, "<stdin>: clean, 2 statepoints, 2 relocates\n")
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
fn codes_can_be_allowed_and_strategies_defined() {
    let unknown = SAFE.replace("coreclr", "toy");
    let status = |flags: &[&str]| run(&[&["check", "-"], flags].concat(), &unknown).status;
    assert_eq!(status(&[]), 1);
    assert_eq!(status(&["--allow", "unknown-strategy"]), 0);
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
fn rewrite_never_replaces_its_input_by_less() {
    let folder = tempfile::tempdir().unwrap();
    let (file, text) = (folder.path().join("module.ll"), format!("{SAFE}{BROKEN}"));
    std::fs::write(&file, &text).unwrap();
    let path = file.to_str().unwrap();
    assert_eq!(run(&["rewrite", path, "-o", path], "").status, 1);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
    assert!(run(&["rewrite", path], "").out.contains("%object.relocated"));
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for (arguments, input, status) in
        [(["rewrite", "-", "--mem2reg"], SAFE, 0), (["check", "-", "--json"], BROKEN, 1)]
    {
        let mut command = Command::new(env!("CARGO_BIN_EXE_statepoint"));
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(status), Vec::new()));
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
