//! The engine, as the page sees it: a worker that answers requests about the current text.

mod answer;
mod client;
mod worker;

pub use answer::{Answer, Failure};
pub use client::{Client, Version};
