//! Reads, verifies, rewrites and prints any text. docs/reading.md says how to run it.

#![no_main]

#[path = "../tests/support/soundness.rs"]
mod soundness;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| soundness::assert_sound(&String::from_utf8_lossy(bytes)));
