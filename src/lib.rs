//! Rewrites, verifies and explains LLVM's garbage-collection statepoints.

// In the order of docs/architecture.md: a module uses only those above it.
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
mod rewrite;

#[cfg(feature = "engine")]
mod verify;

#[cfg(any(feature = "cli", feature = "worker"))]
mod machine;

pub mod api;

#[cfg(feature = "engine")]
mod fix;

#[cfg(feature = "engine")]
mod reduce;

#[cfg(feature = "engine")]
mod pipeline;

#[cfg(feature = "engine")]
pub use pipeline::{check, rewrite};

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "worker")]
#[doc(hidden)]
pub mod worker;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod ui;
