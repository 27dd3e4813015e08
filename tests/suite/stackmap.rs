//! `statepoint stackmap`

use serde_json::{Value, json};

use crate::support::statepoint;

const IR: &str = "tests/fixtures/stackmap/walk.ll";
const OBJECT: &str = "tests/fixtures/stackmap/x86_64-linux.o";

fn report(arguments: &[&str]) -> Value {
    let output = statepoint(&[&["stackmap", "--json"], arguments].concat(), "");
    assert!(output.status.success());
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn json_has_what_is_known_and_null_for_the_rest() {
    let (joined, predicted) = (report(&[OBJECT, "--ir", IR]), report(&[IR]));
    let expected = json!({"kind": "indirect", "size": 8, "register": 7, "registerName": "rsp",
        "offset": 16, "value": null, "role": "derived", "name": "%item"});
    assert_eq!(joined["records"][0]["locations"][9], expected);
    assert_eq!(joined["records"][0]["id"], "7");
    assert_eq!(joined["notes"][0]["code"], "dynamic-frame");
    let expected = json!({"kind": null, "size": null, "register": null, "registerName": null,
        "offset": null, "value": null, "role": "derived", "name": "%item"});
    assert_eq!(predicted["records"][0]["locations"][9], expected);
}

#[test]
fn what_holds_no_map_is_refused_with_the_cause() {
    for (arguments, input, cause) in [
        (&["stackmap", "-"][..], "\t.text\nf:\n\tretq\n", "it has no stack map"),
        (
            &["stackmap", "-"],
            "__LLVM_StackMaps:\n.byte 3\n.byte 0\n.short 0\n.long 9\n",
            "byte offset 8",
        ),
        (&["stackmap", IR, "--ir", IR], "", "With `--ir`"),
    ] {
        let output = statepoint(arguments, input);
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
