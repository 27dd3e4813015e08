//! The statepoint rewrite.
