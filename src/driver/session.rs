//! One text under one set of settings. It is read once, and from then on only asked.

use std::sync::OnceLock;

use super::facts::ModuleFacts;
use super::passes::{PASSES, Pass};
use crate::api::{self, Settings};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{DenseId, FunctionId, FunctionView, Module};
use crate::passes::polls;
use crate::passes::rewrite::{Options, Stage};
use crate::source::Span;
use crate::strategy::{Strategies, Strategy};
use crate::syntax::{self, Guess, Mode, Reading};
use crate::verify::{self, Rules, States, Violation};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub input_bytes: usize,
    pub relocates_in_function: u64,
    pub relocates_in_module: u64,
}

impl Limits {
    pub const COMMAND_LINE: Limits = Limits {
        input_bytes: 256 << 20,
        relocates_in_function: 20_000_000,
        relocates_in_module: 20_000_000,
    };
    pub const PAGE: Limits = Limits {
        input_bytes: api::MAX_PAGE_BYTES as usize,
        relocates_in_function: 2_000_000,
        relocates_in_module: u64::MAX,
    };
    /// In wasm, a whole printed module must fit into 4 GiB.
    pub const LIBRARY: Limits = match cfg!(target_family = "wasm") {
        true => Limits { relocates_in_module: Limits::PAGE.relocates_in_function, ..Limits::PAGE },
        false => Limits::COMMAND_LINE,
    };

    #[cfg(feature = "cli")]
    pub fn of_command_line(relocates: u64) -> Limits {
        let (relocates_in_function, relocates_in_module) = (relocates, relocates);
        Limits { relocates_in_function, relocates_in_module, ..Limits::COMMAND_LINE }
    }

    pub fn too_large(self) -> String {
        format!("the input is larger than the limit of {} MiB", self.input_bytes >> 20)
    }
}

pub struct Session {
    pub text: String,
    pub settings: Settings,
    /// Only `statepoint opt` changes them.
    pub poll_options: polls::Options,
    pub limits: Limits,
    pub module: Module,
    pub strategies: Strategies,
    /// From reading, and about the module as a whole.
    pub diagnostics: Vec<Diagnostic>,
    /// What a snippet leaves out that could hide a fault, placed in the whole text.
    pub guesses: Vec<(Guess, Span)>,
