//! The integration tests. They are one binary, because each binary is one more link.

#[path = "../support/generator/mod.rs"]
mod generator;

mod command_line;
mod generated;
mod layers;
mod reduce;
