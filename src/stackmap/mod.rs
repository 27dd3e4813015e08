//! Stack maps: the records that IR fixes, the maps that `llc` writes, and the two joined.

mod describe;
mod join;
mod notes;
mod picture;
mod predict;
mod read;
#[cfg(test)]
mod tests;

pub use describe::Role;
pub use describe::{Described, Row};
pub use join::Joined;
#[cfg(feature = "cli")]
pub use notes::Note;
pub use picture::picture;
pub use predict::Site;
pub use predict::{Predicted, predict};
pub use read::{Arch, Kind, Map, read};
