//! Prints the seeded programs that the tests and benchmarks use.

#[path = "../tests/support/generator/mod.rs"]
mod generator;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Parser;

use generator::{Shape, generate};

/// Prints a seeded module that is valid, safe and not yet rewritten.
#[derive(Parser)]
struct Arguments {
    shape: Shape,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Multiplies the number of functions of `module`, and the length of the other shapes
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// Write `<seed>.ll` into this folder instead
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
    /// How many files to write, from the seed upwards
    #[arg(long, default_value_t = 1, requires = "into")]
    count: usize,
}

fn main() -> io::Result<()> {
    let Arguments { shape, seed, scale, into, count } = Arguments::parse();
    let Some(folder) = into else {
        return io::stdout().write_all(generate(shape, seed, scale).as_bytes());
    };
    std::fs::create_dir_all(&folder)?;
    for seed in (seed..).take(count) {
        std::fs::write(folder.join(format!("{seed}.ll")), generate(shape, seed, scale))?;
    }
    Ok(())
}
