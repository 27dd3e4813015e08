//! Properties of the polls in generated programs. CI also compares their places with `opt`'s.

use statepoint_playground::api::{Report, Settings, Severity};
use statepoint_playground::{check, rewrite};

use crate::generator::{Shape, generate};

const POLL_FUNCTION: &str = include_str!("../fixtures/poll-function.ll");

fn warnings(report: &Report) -> Vec<&str> {
    let found = report.diagnostics.iter().filter(|found| found.severity != Severity::Note);
    found.map(|found| found.code.as_str()).collect()
}

#[test]
fn polls_keep_a_program_safe_and_are_recognised_in_its_printed_form() {
    let mut judging = Settings::default();
    judging.require_polls = true;
    let mut polling = judging.clone();
    polling.polls = true;
    let (mut before, mut after) = (0, 0);
    for seed in 0..40 {
        let source = generate(Shape::Mixed, seed, 1.0) + POLL_FUNCTION;
        let polled = rewrite(&source, &polling);
        let left = warnings(&polled.report);
        assert!(left.iter().all(|&code| code == "unpolled-cycle"), "seed {seed}: {left:?}");
        assert_eq!(warnings(&check(&polled.module.unwrap(), &judging)), left, "seed {seed}");
        before += warnings(&check(&source, &judging)).len();
        after += left.len();
    }
    // Only the cycles with several entries are left.
    assert!(0 < after && after < before, "{before} cycles, then {after}");
}
