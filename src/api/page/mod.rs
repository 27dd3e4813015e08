//! What the page and its worker say to each other. Both come from one build, so only `scene`,
//! which links hold, is kept for good. Offsets count UTF-16 code units, as the editor does.

#[cfg(feature = "wasm")]
mod check;
mod draw;
#[cfg(feature = "wasm")]
mod edits;
#[cfg(feature = "wasm")]
mod envelope;
#[cfg(any(feature = "wasm", test))]
mod grade;
pub mod inspect;
#[cfg(feature = "wasm")]
mod log;
#[cfg(feature = "wasm")]
mod requests;
mod run;
mod scene;
#[cfg(feature = "wasm")]
mod share;
mod stackmap;
mod view;

pub use draw::*;
#[cfg(any(feature = "wasm", test))]
pub use grade::*;
#[cfg(feature = "app")]
pub use requests::FIRST_RESULT;
pub use run::*;
pub use scene::*;
pub use stackmap::*;
pub use view::*;
#[cfg(feature = "wasm")]
pub use {check::*, edits::*, envelope::*, log::*, share::*};
