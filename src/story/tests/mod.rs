#[cfg(feature = "worker")]
mod panel;
mod properties;
mod semantics;
