//! The engine, as components use it: questions about the current text, answered by a worker.

mod client;
mod hooks;
mod thread;

pub use client::{Client, Failure, Version};
pub use hooks::*;
