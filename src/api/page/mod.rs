//! What the page and its worker say to each other. Both come from one build, so none of it is kept
//! for good. Offsets count UTF-16 code units, as the editor does.

mod check;
mod edits;
mod envelope;
mod grade;
pub mod inspect;
mod run;
mod share;
mod view;

pub use check::*;
pub use edits::*;
pub use envelope::*;
pub use grade::*;
pub use run::*;
pub use share::*;
pub use view::*;
