//! Where a text comes from, and where it is kept.

pub mod browser;
pub mod display;
pub mod examples;
pub mod history;
pub mod lessons;
pub mod route;
