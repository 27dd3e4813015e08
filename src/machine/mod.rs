//! Runs IR under a moving collector.
