//! One text under one set of settings. It is read once, and from then on only asked.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::facts::ModuleFacts;
use super::passes::{PASSES, Pass};
use crate::api::{self, Settings};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{DenseId, FunctionId, FunctionView, Module, Unit};
use crate::passes::polls;
use crate::passes::rewrite::{Options, Stage};
use crate::program::{self, Runtime};
use crate::source::Span;
use crate::strategy::{Strategies, Strategy};
use crate::syntax::{self, Guess, Mode, Reading, Surroundings};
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
    pub text: Cow<'static, str>,
    pub settings: Settings,
    /// Only `statepoint opt` changes them.
    pub poll_options: polls::Options,
    pub limits: Limits,
    pub module: Module,
    pub strategies: Strategies,
    pub runtime: Option<Runtime>,
    /// The name and the place of each file, if the text was joined from several. Lines then count
    /// from the start of their file.
    pub files: Vec<(String, Span)>,
    /// From reading, and about the module as a whole.
    pub diagnostics: Vec<Diagnostic>,
    /// What a snippet leaves out that could hide a fault, placed in the whole text.
    pub guesses: Vec<(Guess, Span)>,
    pub(super) passes: Vec<Pass>,
    /// By function.
    pub(super) violations: Vec<OnceLock<Vec<Violation>>>,
    pub(super) facts: ModuleFacts,
    #[cfg_attr(not(feature = "worker"), expect(dead_code))]
    pub(super) surroundings: Option<Surroundings>,
}

impl Session {
    /// Reads what people paste, for the passes that `settings` ask for.
    pub fn new(text: impl Into<String>, settings: &Settings, limits: Limits) -> Session {
        let text = text.into();
        if text.len() > limits.input_bytes {
            return Session::too_large(settings, limits);
        }
        let reading = read_program(&text);
        let mut session = Session::of(text.into(), reading, settings, limits);
        let (runtime, mistakes) = Runtime::read(&session.module, &session.text);
        let missing = program::missing_definitions(&session.module, runtime.as_ref());
        session.diagnostics.extend(mistakes.into_iter().chain(missing));
        Session { runtime, ..session }
    }

    /// Reads several files, each with its name, as the sections of one text.
    #[cfg(feature = "cli")]
    pub fn of_files(files: Vec<(String, String)>, settings: &Settings, limits: Limits) -> Session {
        let (mut text, mut places) = (String::new(), Vec::new());
        for (name, content) in files {
            text += &syntax::section_header(&name);
            places.push((name, Span::new(text.len(), text.len() + content.len())));
            // Lines are counted in the whole text, so they must all end alike.
            text += &if content.contains('\n') { content } else { content.replace('\r', "\n") };
            text.push('\n');
        }
        let session = Session::new(text, settings, limits);
        Session { files: if session.text.is_empty() { Vec::new() } else { places }, ..session }
    }

    /// One module of a program by itself, as LLVM is given it.
    pub fn of_unit(&self, unit: &Unit) -> Session {
        let (mut settings, text) = (self.settings.clone(), &self.text[unit.span.range()]);
        let elsewhere = self
            .strategies
            .iter()
            .filter_map(|&(_, comment)| comment.filter(|it| !unit.span.touches(it.start)));
        let elsewhere =
            elsewhere.flat_map(|comment| syntax::strategy_comments(&self.text[comment.range()]));
        settings.strategies.splice(..0, elsewhere.map(|(_, definition)| definition.to_owned()));
        Session::new(text, &settings, self.limits)
    }

    /// Reads one module, and leaves it to the caller to check the declarations.
    #[cfg(any(feature = "cli", feature = "worker"))]
    pub fn read(
        text: impl Into<Cow<'static, str>>,
        mode: Mode,
        settings: &Settings,
        limits: Limits,
    ) -> Session {
        let text = text.into();
        if text.len() > limits.input_bytes {
            return Session::too_large(settings, limits);
        }
        let reading = syntax::read(&text, mode);
        Session::of(text, reading, settings, limits)
    }

    /// Stands for a text that is past the limit.
    pub fn too_large(settings: &Settings, limits: Limits) -> Session {
        let refusal = Diagnostic::error(Code::LimitExceeded, Span::default(), limits.too_large());
        let reading = Reading { diagnostics: vec![refusal], ..Reading::default() };
        Session::of(Cow::default(), reading, settings, limits)
    }

    fn of(
        text: Cow<'static, str>,
        reading: Reading,
        settings: &Settings,
        limits: Limits,
    ) -> Session {
        let Reading { module, mut diagnostics, guesses, strategies, surroundings } = reading;
        let unplaced = |code, message| Diagnostic::error(code, Span::default(), message);
        let given = || settings.strategies.iter().map(|definition| Strategy::parse(definition));
        let (strategies, problems) = Strategies::new(strategies, given().flatten());
        let refused = given().filter_map(Result::err).map(|why| unplaced(Code::BadStrategy, why));
        diagnostics.extend(problems.into_iter().chain(refused));
        Session {
            text,
            settings: settings.in_effect(),
            poll_options: polls::Options::default(),
            limits,
            violations: vec![OnceLock::new(); module.functions.len()],
            module,
            strategies,
            runtime: None,
            files: Vec::new(),
            diagnostics,
            guesses,
            passes: PASSES
                .into_iter()
                .filter(|pass| !settings.as_written && (pass.is_asked)(settings))
                .collect(),
            facts: ModuleFacts::default(),
            surroundings,
        }
    }

    #[cfg(feature = "worker")]
    pub(super) fn given_strategies(&self) -> Vec<Strategy> {
        self.settings.strategies.iter().flat_map(|definition| Strategy::parse(definition)).collect()
    }

    pub fn options(&self) -> Options {
        Options {
            remat_threshold: self.settings.remat_threshold,
            remat_at_uses: self.settings.remat_at_uses,
            allow_no_deopt: self.settings.allow_no_deopt,
            max_relocates: self.limits.relocates_in_function,
            until: Stage::Relocations,
        }
    }

    /// Whether there is anything to print: the text was read whole, or at least one function was.
    pub fn has_module(&self) -> bool {
        self.module.definitions().next().is_some()
            || !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Whether the module holds all of the text's code, and nothing that was made up or changed.
    #[cfg(any(feature = "cli", feature = "worker"))]
    pub fn is_read_as_written(&self) -> bool {
        let is_change = |code| matches!(code, Code::SnippetCompleted | Code::OldSyntax);
        !self.diagnostics.iter().any(|found| found.is_error() || is_change(found.code))
    }

    /// The rules of well-formedness that a function breaks.
    pub fn violations(&self, id: FunctionId) -> &[Violation] {
        let check = || verify::check_function(self.module.view(id), &self.strategies);
        self.violations[id.index()].get_or_init(check)
    }

    /// All broken rules in the order of `opt`'s messages, each with the function that it quotes.
    #[cfg(any(feature = "cli", feature = "worker"))]
    pub fn all_violations(&self) -> Vec<(Option<FunctionId>, Violation)> {
        let ids = Vec::from_iter(self.module.definitions());
        let in_bodies = self.map_functions(&ids, |id| self.violations(id));
        let mut all = Vec::new();
        for (id, function) in self.module.functions.iter() {
            all.extend(
                verify::check_prototype(&self.module, function).map(|found| (id, None, found)),
            );
        }
        let mut misused = rustc_hash::FxHashSet::default();
        for (id, violations) in ids.into_iter().zip(in_bodies) {
            for found in violations {
                if let Some(intrinsic) = found.misused.filter(|&it| misused.insert(it)) {
                    let message = "Invalid user of intrinsic instruction!".into();
                    all.push((intrinsic, Some(id), Violation { message, ..found.clone() }));
                }
                all.push((id, Some(id), found.clone()));
            }
        }
        all.sort_by_cached_key(|&(place, ..)| place.index() as u32);
        all.into_iter().map(|(_, quoted, found)| (quoted, found)).collect()
    }

    pub fn is_well_formed(&self, id: FunctionId) -> bool {
        !self.module.functions[id].unreadable && self.violations(id).is_empty()
    }

    /// Under the chosen rules. `view` must be well-formed, and may be a rewritten body.
    pub fn states<'a>(&self, view: FunctionView<'a>) -> States<'a> {
        let is_llvm = self.settings.rules == api::Rules::Llvm;
        let rules = if is_llvm { Rules::Llvm } else { Rules::Precise };
        verify::pointer_states(view, rules, &self.strategy_of(view))
    }
}

/// The text as one module or, if it has sections, as those joined.
fn read_program(text: &str) -> Reading {
    let read = |text: &str| {
        let mut reading = syntax::read(text, Mode::Lenient);
        reading
            .diagnostics
            .extend(verify::diagnostics_of(verify::check_declarations(&reading.module)));
        reading
    };
    let sections = syntax::sections(text);
    let Some(preface) = sections.first().map(|first| &text[first.span.range()]) else {
        return read(text);
    };
    let mut parts = Vec::from_iter(sections.iter().map(|it| (*it, read(&text[it.span.range()]))));
    // What stands before the first module is usually a comment, or nothing.
    if !parts[0].1.diagnostics.iter().any(|found| found.code == Code::NotIr) {
        return program::join(text, parts);
    }
    let mut joined = program::join(text, parts.split_off(1));
    joined
        .strategies
        .splice(..0, syntax::strategy_comments(preface).map(|(span, it)| (span, it.to_owned())));
    joined
}
