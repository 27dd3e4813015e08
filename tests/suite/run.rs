//! Exit statuses and output of `statepoint run`.

use serde_json::{Value, json};

use crate::support::statepoint;

const SOMETIMES_POLLS: &str = r#"declare void @poll()
define ptr addrspace(1) @keep(ptr addrspace(1) %object, i1 %quick) gc "coreclr" {
  br i1 %quick, label %done, label %slow
slow:
  call void @poll()
  br label %done
done:
  ret ptr addrspace(1) %object
}
"#;

fn status(flags: &[&str], input: &str) -> i32 {
    statepoint(&[&["run", "-"], flags].concat(), input).status.code().unwrap()
}

#[test]
fn the_status_tells_how_the_run_ended() {
    for (flags, expected) in [
        (&["--search"][..], 0),
        (&["--as-written"], 0),
        (&["--as-written", "--search"], 1),
        (&["--as-written", "--choose", "%quick=false"], 1),
        (&["--function", "absent"], 2),
        (&["--choose", "%quick=maybe"], 2),
        (&["--choose", "%absent=1"], 2),
        (&["--max-steps", "1"], 3),
    ] {
        assert_eq!(status(flags, SOMETIMES_POLLS), expected, "{flags:?}");
    }
    assert_eq!(status(&[], "define void @broken() {\n  retrun void\n}\n"), 1);
}

#[test]
fn text_and_json_tell_the_same_story() {
    let arguments = ["run", "-", "--as-written", "--search", "--json"];
    let story: Value =
        serde_json::from_slice(&statepoint(&arguments, SOMETIMES_POLLS).stdout).unwrap();
    assert_eq!(
        (&story["outcome"]["kind"], &story["outcome"]["line"]),
        (&json!("fault"), &json!(8))
    );
    assert_eq!((&story["choices"][1]["value"], &story["stepCount"]), (&json!("false"), &json!(4)));

    let text = String::from_utf8(statepoint(&arguments[..4], SOMETIMES_POLLS).stdout).unwrap();
    for step in story["steps"].as_array().unwrap() {
        assert!(text.contains(step["sentence"].as_str().unwrap()), "{text}");
    }
}

#[test]
fn a_search_is_undecided_if_one_of_its_runs_is() {
    let slow = |code| SOMETIMES_POLLS.replace("  call void @poll()", code);
    let in_assembly = slow("call void asm \"nop\", \"\"() \"gc-leaf-function\"");
    let endless = slow("br label %again\nagain:\nbr i1 true, label %again, label %out\nout:");
    let second = format!(
        "{SOMETIMES_POLLS}define i256 @wide(i256 %n) {{\n%m = mul i256 %n, %n\nret i256 %m\n}}"
    );
    for source in [in_assembly, endless, second] {
        assert_eq!(status(&["--max-steps=500"], &source), 0, "{source}");
        assert_eq!(status(&["--max-steps=500", "--search"], &source), 3, "{source}");
    }
}
