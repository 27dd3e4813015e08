//! Properties of the rewrite on generated programs. CI also compares these with `opt`.

use statepoint_playground::api::{Report, Rules, Settings, Severity};
use statepoint_playground::{check, rewrite};

use crate::generator::{Shape, generate};

fn problems(report: &Report) -> Vec<&str> {
    let found = report.diagnostics.iter().filter(|found| found.severity != Severity::Note);
    found.map(|found| found.message.as_str()).collect()
}

fn counts(report: &Report) -> Vec<(u64, u64)> {
    report.functions.iter().map(|function| (function.statepoints, function.relocates)).collect()
}

#[test]
fn rewrites_verify_and_are_final() {
    for seed in 0..60 {
        let mut settings = Settings::default();
        settings.remat_threshold = [6, 0, 40][seed as usize % 3];
        settings.remat_at_uses = seed % 2 == 0;
        let first = rewrite(&generate(Shape::Mixed, seed, 1.0), &settings);
        assert_eq!(problems(&first.report), [""; 0], "seed {seed}");
        let module = first.module.unwrap();
        for rules in [Rules::Precise, Rules::Llvm] {
            settings.rules = rules;
            let again = check(&module, &settings);
            assert_eq!(problems(&again), [""; 0], "seed {seed}, {rules:?}");
            assert_eq!(counts(&again), counts(&first.report), "seed {seed}");
        }
    }
}

#[test]
fn a_strategy_for_another_address_space_gives_the_same_rewrite() {
    let moved = |text: &str| {
        let text = text.replace("addrspace(1)", "addrspace(7)").replace("p1(", "p7(");
        text.replace("\"statepoint-example\"", "\"toy\"").replace("\"coreclr\"", "\"toy\"")
    };
    let mut settings = Settings::default();
    settings.strategies.push("toy addrspaces=7".into());
    for seed in 0..20 {
        let source = generate(Shape::Mixed, seed, 1.0);
        let expected = moved(&rewrite(&source, &settings).module.unwrap());
        assert_eq!(rewrite(&moved(&source), &settings).module.unwrap(), expected, "seed {seed}");
    }
}
