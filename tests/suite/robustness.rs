//! Broken and outsized input gets an answer, all the way through the pipeline.

use fastrand::Rng;
use statepoint_playground::api::Settings;
use statepoint_playground::rewrite;

#[path = "../support/edits.rs"]
mod edits;

use crate::generator::{Shape, generate};
use crate::soundness::assert_sound;

const LANGUAGE: &str = include_str!("../../src/syntax/tests/language.ll");

fn rewritten(text: &str) -> String {
    rewrite(text, &Settings::default()).module.unwrap()
}

/// Valid modules: before the rewrite, after it, and one with the rest of the language.
fn valid_module(seed: u64) -> String {
    match seed % 5 {
        0 => LANGUAGE.to_owned(),
        1 | 2 => generate(Shape::Mixed, seed, 0.3),
        _ => rewritten(&generate(Shape::Mixed, seed, 0.2)),
    }
}

#[test]
fn printing_and_reading_again_is_stable() {
    for seed in 0..30 {
        // Without a strategy, the rewrite only reads and prints.
        let text = valid_module(seed).replace(" gc \"statepoint-example\"", " gc \"erlang\"");
        let printed = rewritten(&text.replace(" gc \"coreclr\"", " gc \"erlang\""));
        assert_eq!(rewritten(&printed), printed, "seed {seed}");
    }
}

#[test]
fn truncated_modules_get_an_answer() {
    for seed in 0..15 {
        let (text, mut rng) = (valid_module(seed), Rng::with_seed(seed));
        for _ in 0..10 {
            let (before, after) = text.split_at(rng.usize(..text.len()));
            assert_sound(before);
            assert_sound(after);
        }
    }
}

#[test]
fn modules_with_an_edited_token_get_an_answer() {
    for seed in 0..15 {
        let (text, mut rng) = (valid_module(seed), Rng::with_seed(seed));
        for _ in 0..30 {
            assert_sound(&edits::edited(&text, &mut rng));
        }
    }
}

#[test]
fn what_the_fuzzer_once_found_stays_fixed() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/fuzz/findings");
    for file in std::fs::read_dir(folder).unwrap() {
        assert_sound(&std::fs::read_to_string(file.unwrap().path()).unwrap());
    }
}

/// Each link makes `%p{n}` from `%p{n - 1}`. The last pointer is live across one call.
fn assert_chain_works(link: impl Fn(usize, usize) -> String) {
    const LENGTH: usize = 100_000;
    let links: String = (1..=LENGTH).map(|n| link(n, n - 1)).collect();
    let text = format!(
        "declare void @poll()
        define ptr addrspace(1) @f(ptr addrspace(1) %p0) gc \"coreclr\" {{
        b0:\n{links}call void @poll()\nret ptr addrspace(1) %p{LENGTH}\n}}"
    );
    let result = rewrite(&text, &Settings::default());
    assert_eq!(result.report.diagnostics, []);
    assert_eq!(result.report.functions[0].statepoints, 1);
    assert!(result.module.unwrap().contains(".relocated\n}"));
}

#[test]
fn a_chain_of_blocks_and_phis_works() {
    assert_chain_works(|n, last| {
        format!("br label %b{n}\nb{n}:\n%p{n} = phi ptr addrspace(1) [ %p{last}, %b{last} ]\n")
    });
}

#[test]
fn a_chain_of_addresses_works() {
    assert_chain_works(|n, last| {
        format!("%p{n} = getelementptr i8, ptr addrspace(1) %p{last}, i64 8\n")
    });
}
