//! Seeded modules that are valid, not yet rewritten and, but for [`laundering()`], safe under a moving collector.
//!
//! They are valid by construction: [`graph`] makes the control flow first, and [`function`] then
//! draws every operand from the definitions that dominate it. They are safe because of the
//! [`pool::Kind`] of each value: only an object's own address escapes, and nothing that may be null
//! is dereferenced. Only text comes out, so nothing here can share a mistake with the engine.

mod function;
mod graph;
mod laundering;
mod pool;
mod statements;

use fastrand::Rng;
pub use laundering::laundering;

const REF: &str = "ptr addrspace(1)";
const PAIR: &str = "<2 x ptr addrspace(1)>";

const DECLARATIONS: &str = r#"declare void @poll()
declare ptr addrspace(1) @allocate(i64)
declare ptr addrspace(1) @lookup(ptr addrspace(1))
declare i1 @coin() nounwind "gc-leaf-function"
declare void @show(ptr addrspace(1)) "gc-leaf-function"
declare i32 @personality(...)
"#;

const EXOTIC_DECLARATIONS: &str = r#"declare i64 @measure(ptr addrspace(1), i64)
declare <2 x ptr addrspace(1)> @swap(<2 x ptr addrspace(1)>)
declare void @show_pair(<2 x ptr addrspace(1)>) "gc-leaf-function"
declare void @steady() nounwind
declare void @give_up() noreturn

@pinned = addrspace(1) global [8 x i64] zeroinitializer
@root = global ptr addrspace(1) null
"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Shape {
    /// A few small functions that use every feature, for differential and property tests
    Mixed,
    /// One function of a few dozen lines
    Snippet,
    /// 500 ordinary functions
    Module,
    /// One function with many blocks and few live pointers
    Long,
    /// One function with 150 pointers live across hundreds of calls
    Wide,
    /// One function in which each of 150 calls adds a live pointer
    Growing,
    /// An address goes through integers, slots, copies and helpers. It may well be unsafe
    Laundering,
}

/// What one function is made of.
#[derive(Clone, Copy)]
struct Recipe {
    statements: usize,
    /// How many scalar pointers are within reach at any place, which bounds how many are live.
    pointers: usize,
    /// Whether to go beyond what a simple front end emits: vectors, switches, irreducible loops,
    /// shared landing pads, constants, dead code and calls within the module.
    exotic: bool,
}

/// `scale` multiplies the number of functions of [`Shape::Module`], and the length of the others.
/// The first function is `@f0`, and a function calls only those after it.
pub fn generate(shape: Shape, seed: u64, scale: f64) -> String {
    let mut rng = Rng::with_seed(seed);
    let scaled = |count: usize| ((count as f64 * scale).round() as usize).max(1);
    let (functions, statements, pointers) = match shape {
        Shape::Mixed => (rng.usize(1..=3), scaled(rng.usize(6..=40)), rng.usize(3..=7)),
        Shape::Snippet => (1, scaled(18), 3),
        Shape::Module => (scaled(500), 60, 6),
        Shape::Long => (1, scaled(4000), 8),
        Shape::Wide => (1, scaled(1200), 150),
        Shape::Laundering => return laundering(seed).text,
        Shape::Growing => return growing(scaled(150)),
    };
    let recipe = Recipe { statements, pointers, exotic: shape == Shape::Mixed };
    let mut text = DECLARATIONS.to_owned();
    if recipe.exotic {
        text += EXOTIC_DECLARATIONS;
    }
    for index in 0..functions {
        text += &function::write(&mut rng, recipe, index, index + 1..functions);
    }
    text
}

fn growing(calls: usize) -> String {
    let made = (0..calls).map(|n| format!("  %object{n} = call {REF} @allocate(i64 16)\n"));
    let used = (0..calls).map(|n| format!("  call void @show({REF} %object{n})\n"));
    let body: String = made.chain(used).collect();
    let head = r#"define void @f0() gc "statepoint-example""#;
    format!("{DECLARATIONS}\n{head} {{\nentry:\n{body}  ret void\n}}\n")
}
