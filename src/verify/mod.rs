//! Judges IR.
