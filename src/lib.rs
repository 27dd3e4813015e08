//! Rewrites, verifies and explains LLVM's garbage-collection statepoints.
//!
//! [`check`], [`rewrite()`], [`run`] and [`grade`] take the text of a module, and give the plain types
//! of [`api`].

// docs/architecture.md says which modules may use which.
pub mod api;
#[cfg(any(feature = "app", feature = "cli", feature = "worker"))]
mod share;
#[cfg(any(feature = "app", feature = "engine"))]
mod wording;

cfg_if::cfg_if!(if #[cfg(feature = "engine")] {
    mod analysis;
    mod diagnostic;
    mod driver;
    mod fix;
    mod ir;
    mod lessons;
    mod machine;
    mod parallel;
    mod passes;
    mod program;
    mod source;
    mod story;
    mod strategy;
    mod syntax;
    mod verify;
});

#[cfg(any(feature = "cli", feature = "worker"))]
mod export;
#[cfg(any(feature = "cli", feature = "worker"))]
mod history;
#[cfg(any(feature = "cli", feature = "worker"))]
mod reduce;
#[cfg(any(feature = "cli", feature = "worker"))]
mod stackmap;

// The command draws, and so uses a part of what the page is told.
cfg_if::cfg_if!(if #[cfg(any(feature = "cli", feature = "worker"))] {
    #[cfg_attr(not(feature = "worker"), allow(dead_code))]
    mod draw;
    #[cfg_attr(not(feature = "worker"), allow(dead_code))]
    mod explain;
    #[cfg_attr(not(feature = "worker"), allow(dead_code))]
    mod views;
});

#[cfg(feature = "worker")]
#[doc(hidden)]
pub mod worker;

#[cfg(feature = "engine")]
pub use {driver::check, driver::rewrite, lessons::grade, story::run};

#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct ExamplesInTheDocs;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod ui;

#[cfg(all(test, feature = "cli"))]
#[path = "../tests/support/generator/mod.rs"]
mod generator;
