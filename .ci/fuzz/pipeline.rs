//! Reads, verifies, rewrites and prints any text. docs/reading.md says how to run it.

#![no_main]

#[path = "../../tests/support/edits.rs"]
mod edits;
#[path = "../../tests/support/soundness.rs"]
mod soundness;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

fuzz_target!(|bytes: &[u8]| soundness::assert_sound(&String::from_utf8_lossy(bytes)));

// Edits of bytes seldom get past the parser, so most edits are of tokens and lines.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut rng = fastrand::Rng::with_seed(seed.into());
    if rng.u8(..4) == 0 {
        return fuzzer_mutate(data, size, max_size);
    }
    let text = edits::edited(&String::from_utf8_lossy(&data[..size]), &mut rng);
    let size = text.len().min(max_size);
    data[..size].copy_from_slice(&text.as_bytes()[..size]);
    size
});
