//! Small parts that several components use.

mod controls;
mod hooks;
mod icon;
mod menu;
mod splitter;
mod text;

pub use controls::{Select, Switch, input_value, progress_bar, radio_group};
pub use hooks::{use_element, use_lasting, use_size};
pub use icon::{Icon, finding_icon, verdict_icon};
pub use menu::{Menu, MenuItem, use_is_open};
pub use splitter::{Axis, Splitter};
pub use text::{count, hue_class, linked, prose, source_line};
