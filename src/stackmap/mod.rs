//! Stack maps: the records that IR fixes, the maps that `llc` writes, and the two joined.

mod describe;
mod join;
mod notes;
#[cfg_attr(not(feature = "worker"), allow(dead_code, reason = "only the page draws it"))]
mod picture;
mod predict;
mod read;
#[cfg(test)]
mod tests;

#[cfg(feature = "worker")]
pub use describe::Role;
pub use describe::{Described, Row};
pub use join::Joined;
#[cfg(feature = "cli")]
pub use notes::Note;
#[cfg_attr(not(feature = "worker"), allow(unused_imports))]
pub use picture::picture;
#[cfg(feature = "worker")]
pub use predict::Site;
pub use predict::{Predicted, predict};
pub use read::{Arch, Kind, Map, read};
