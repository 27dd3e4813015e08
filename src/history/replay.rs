//! Keeps each module of a log as it stands after the dumps so far, and knows which pass changed it.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::banner::{Banner, When};
use super::dumps::Dump;
use super::groups::{self, CallGroups};
use super::listing::{Listing, has_body};
use super::loops;
use crate::ir::IndexMap;

/// Why a function is as a dump shows it.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// No earlier dump could have shown it. This one may come after a pass.
    Input {
        first_pass: Option<String>,
    },
    Pass(String),
    /// A pass that the log leaves out.
    Unseen,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Skipped {
    pub loops: u64,
    pub machine_code: u64,
    pub broken: u64,
    pub diffs: u64,
}

#[derive(Default)]
pub struct Module {
    /// The nearest dump of the whole module.
    pub listing: Listing,
    /// That dump is still to come, so its bodies do not count.
    is_ahead: bool,
    /// The functions that were dumped since.
    pub newer: IndexMap<String, String>,
    call_groups: OnceCell<CallGroups>,
    /// The pass whose `Before` dump came last, for the whole module and for functions since.
    running: Option<String>,
    running_on: FxHashMap<String, Option<String>>,
}

impl Module {
    pub fn body(&self, name: &str) -> Option<&str> {
        let older = || self.listing.get(name).filter(|text| !self.is_ahead && has_body(text));
        self.newer.get(name).map(String::as_str).or_else(older)
    }

    /// The functions that have a body.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let older = self.listing.definitions().map(|(name, _)| name).filter(|_| !self.is_ahead);
        older
            .filter(|name| !self.newer.contains_key(*name))
            .chain(self.newer.keys().map(String::as_str))
    }

    pub fn call_groups(&self) -> &CallGroups {
        self.call_groups.get_or_init(|| groups::of_calls(self.listing.definitions().map(|it| it.1)))
    }

    fn has_listing(&self) -> bool {
        self.listing.source.is_some() && !self.is_ahead
    }

    /// Why the function `name` is as the dump under `banner` shows it. Ask before taking that dump.
    pub fn cause(&self, name: &str, banner: &Banner) -> Cause {
        let after = (banner.when == When::After).then(|| banner.pass.clone());
        if !self.has_listing() && !self.newer.contains_key(name) {
            return Cause::Input { first_pass: after };
        }
        let running = || self.running_on.get(name).unwrap_or(&self.running).clone();
        after.or_else(running).map_or(Cause::Unseen, Cause::Pass)
    }

    fn run_on(&mut self, name: &str, banner: &Banner) {
        self.running_on.insert(name.into(), running(banner));
    }
}

fn running(Banner { when, pass, .. }: &Banner) -> Option<String> {
    (*when == When::Before && !pass.is_empty()).then(|| pass.clone())
}

/// What a dump shows.
pub enum Content {
    Module(Listing),
    /// The names and the texts of functions.
    Functions(Vec<(String, String)>),
    /// The name of its function, and its blocks.
    Loop(String, String),
}

pub struct Event {
    pub banner: Banner,
    pub line: u64,
    /// An index into [`Replay::modules`].
    pub module: usize,
    pub content: Content,
}

/// A log has several modules if the compiler was given several files, or cut one into units.
pub struct Replay {
    pub modules: Vec<Module>,
    /// Of modules and functions.
    pub dumps: u64,
    pub skipped: Skipped,
    /// The pass that the last dump of IR came before, whose work the log therefore does not show.
    pub last_unseen: Option<String>,
    current: usize,
    last_function: String,
}

impl Replay {
    /// `ahead` is the first dump of a module, which serves the dumps of functions before it.
    pub fn new(ahead: &str) -> Replay {
        let first =
            Module { listing: Listing::new(ahead.into()), is_ahead: true, ..Module::default() };
        let (dumps, skipped, last_unseen, current, last_function) = Default::default();
        Replay { modules: vec![first], dumps, skipped, last_unseen, current, last_function }
    }

    /// Counts a dump, and says what it shows. [`Replay::apply`] must follow.
    pub fn sort(&mut self, Dump { banner, line, text, is_machine_code }: Dump) -> Option<Event> {
        self.skipped.machine_code += u64::from(is_machine_code);
        self.last_unseen = running(&banner).filter(|_| !is_machine_code);
        let current = &self.modules[self.current];
        let content =
            if current.has_listing() && current.newer.is_empty() && current.listing.text == text {
                self.dumps += 1;
                self.modules[self.current].running = running(&banner);
                self.modules[self.current].running_on.clear();
                return None;
            } else {
                self.content(&banner, Listing::new(text))?
            };
        let known = match &content {
            Content::Module(listing) => {
                let is_same =
                    |it: &Module| it.listing.source == listing.source || !it.has_listing();
                self.modules.iter().rposition(is_same).or_else(|| {
                    self.modules.push(Module::default());
                    Some(self.modules.len() - 1)
                })
            }
            _ if self.modules[self.current].body(&self.last_function).is_some() => None,
            _ => self.modules.iter().rposition(|it| it.body(&self.last_function).is_some()),
        };
        self.current = known.unwrap_or(self.current);
        Some(Event { banner, line, module: self.current, content })
    }

    fn content(&mut self, banner: &Banner, listing: Listing) -> Option<Content> {
        self.skipped.broken += u64::from(listing.is_broken);
        if listing.source.is_some() && !listing.is_broken {
            self.dumps += 1;
            return Some(Content::Module(listing));
        }
        let functions =
            listing.definitions().map(|(name, text)| (name.to_owned(), text.to_owned()));
        let functions = Vec::from_iter(functions.filter(|_| listing.source.is_none()));
        if let Some((name, _)) = functions.last() {
            self.dumps += 1;
            self.last_function.clone_from(name);
            return Some(Content::Functions(functions));
        }
        if listing.text.lines().any(|line| line.starts_with("+  ") || line.starts_with("-  ")) {
            self.skipped.diffs += 1;
            return None;
        }
        if listing.is_broken || !loops::is_loop(banner, &listing.text) {
            return None;
        }
        self.skipped.loops += 1;
        if let Some((_, name)) = banner.unit.split_once(" in function ") {
            let is_known = |name: &String| self.modules.iter().any(|it| it.body(name).is_some());
            self.last_function =
                Some(format!("@{name}")).filter(is_known).unwrap_or(format!("@\"{name}\""));
        }
        Some(Content::Loop(self.last_function.clone(), listing.text))
    }

    pub fn apply(&mut self, Event { banner, module, content, .. }: Event) {
        let module = &mut self.modules[module];
        match content {
            Content::Module(listing) => {
                *module = Module { listing, running: running(&banner), ..Module::default() };
            }
            Content::Functions(functions) => {
                for (name, text) in functions {
                    module.run_on(&name, &banner);
                    module.newer.insert(name, text);
                }
            }
            Content::Loop(name, _) => module.run_on(&name, &banner),
        }
    }
}
