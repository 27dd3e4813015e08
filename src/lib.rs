//! Rewrites, verifies and explains LLVM's garbage-collection statepoints.
//!
//! [`check`], [`rewrite()`] and [`run`] take the text of a module, and give the plain types of [`api`].

// In the order of docs/architecture.md: a module uses only those above it.
mod wording;

#[cfg(feature = "engine")]
mod source;

#[cfg(feature = "engine")]
mod diagnostic;

#[cfg(feature = "engine")]
mod ir;

#[cfg(feature = "engine")]
mod syntax;

#[cfg(feature = "engine")]
mod strategy;

#[cfg(feature = "engine")]
mod analysis;

#[cfg(feature = "engine")]
mod passes;

#[cfg(feature = "engine")]
mod verify;

#[cfg(feature = "engine")]
mod machine;

pub mod api;

#[cfg(any(feature = "app", feature = "cli", feature = "worker"))]
mod share;

#[cfg(feature = "worker")]
mod explain;

#[cfg(feature = "engine")]
mod fix;

#[cfg(any(feature = "cli", feature = "worker"))]
mod reduce;

#[cfg(feature = "engine")]
mod driver;

#[cfg(feature = "worker")]
mod views;

#[cfg(feature = "engine")]
mod story;

#[cfg(feature = "worker")]
mod lessons;

#[cfg(any(feature = "cli", feature = "worker"))]
mod export;

#[cfg(feature = "engine")]
pub use {driver::check, driver::rewrite, story::run};

#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct ExamplesInTheDocs;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "worker")]
#[doc(hidden)]
pub mod worker;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod ui;

#[cfg(all(test, feature = "cli"))]
#[path = "../tests/support/generator/mod.rs"]
mod generator;
