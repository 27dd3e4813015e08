//! Text in, report out.

mod entry;
#[cfg(any(feature = "cli", feature = "worker"))]
pub mod export;
#[cfg(feature = "worker")]
mod grade;
#[cfg(feature = "worker")]
pub mod inspect;
mod judge;
mod outcome;
#[cfg(feature = "cli")]
pub mod passes;
mod reduction;
pub mod run;
mod session;
#[cfg(feature = "cli")]
mod trace;
#[cfg(feature = "worker")]
mod view;
mod wire;

pub use entry::{check, rewrite, run};
#[cfg(feature = "worker")]
pub use grade::grade;
pub use outcome::{Outcome, Status};
pub use reduction::reduce_finding;
#[cfg(feature = "cli")]
pub use reduction::reduce_while;
pub use session::{Limits, Session};
#[cfg(feature = "worker")]
pub use view::view;
pub use wire::Locator;
