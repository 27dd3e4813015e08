//! Text in, report out.
