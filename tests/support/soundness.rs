//! What must hold for any text at all. The fuzzer and the seeded tests both drive it.

use statepoint_playground::api::{Report, Settings};
use statepoint_playground::{check, rewrite};

pub fn assert_sound(text: &str) {
    let settings = Settings::default();
    let rewritten = rewrite(text, &settings);
    assert_places_fit(text, &rewritten.report);
    let has = |report: &Report, codes: &[&str]| {
        report.diagnostics.iter().any(|found| codes.contains(&found.code.as_str()))
    };
    let unreadable = ["syntax", "undefined-name"];
    let malformed = ["ill-formed", "bad-statepoint"];
    if let Some(module) = rewritten.module
        && !has(&rewritten.report, &unreadable)
        && !has(&rewritten.report, &malformed)
    {
        let again = check(&module, &settings);
        let is_broken = has(&again, &unreadable) || has(&again, &malformed);
        assert!(!is_broken, "{text}\nwas rewritten to\n{module}\n{:#?}", again.diagnostics);
    }
}

fn assert_places_fit(text: &str, report: &Report) {
    let len = text.encode_utf16().count() as u32;
    for found in &report.diagnostics {
        let labels = found.labels.iter().map(|label| label.place);
        let edits = found.fixes.iter().flat_map(|fix| &fix.edits).map(|edit| edit.place);
        for place in labels.chain(edits).chain([found.place]) {
            assert!(place.start <= place.end && place.end <= len, "{text}\n{found:#?}");
        }
    }
}
