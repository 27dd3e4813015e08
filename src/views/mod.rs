//! What the page shows of the driver's results: the two panes, and the inspector's answers.

pub mod inspect;
mod panes;
mod records;

pub use panes::function_view;
#[cfg(any(feature = "worker", test))]
pub use panes::view;
pub use records::{Given, record_view};
