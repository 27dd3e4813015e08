//! The integration tests. They are one binary, because each binary is one more link.

#[path = "../support/generator/mod.rs"]
mod generator;
#[path = "../support/soundness.rs"]
mod soundness;

mod command_line;
mod explanations;
mod files;
mod generated;
mod layers;
mod reduce;
mod robustness;
mod run;
mod share;
mod support;
