//! Where a text comes from, and where it is kept.

pub mod drafts;
pub mod examples;
pub mod lessons;
pub mod route;
