//! The integration tests. They are one binary, because each binary is one more link.

#[path = "../support/generator/mod.rs"]
mod generator;
#[path = "../support/soundness.rs"]
mod soundness;
#[path = "../support/command.rs"]
mod support;

mod command_line;
mod explanations;
mod fixes;
mod generated;
mod layers;
mod llvm_errors;
mod pastes;
mod polls;
mod programs;
mod public_api;
mod reduce;
mod robustness;
mod run;
mod share;
mod source_lines;
mod stackmap;
mod teaching;
mod ui_layers;
mod verdicts;
