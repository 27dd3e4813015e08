//! The user's module in the form that `opt` takes.

use crate::diagnostic::{Code, Severity};
use crate::driver::Session;
use crate::ir::Module;
use crate::strategy::{Strategies, Strategy};
use crate::syntax::{self, Mode};

const STAND_IN: &str = "statepoint-example";

const UPGRADED: &str = "`opt` does not take the input as it stands, so it is given the whole module, in today's syntax.";
const RENAMED: &str = "`opt` does not know the module's own GC strategy, so `statepoint-example`, which means the same, stands in for it.";
pub const ONE_MODULE: &str =
    "The input is a program of several modules, and `opt` is given one of them.";
const FOREIGN: &str = "No strategy in LLVM means the same as the module's own, so `opt` needs a plugin that registers it (`-load`) to give the same result.";

pub struct Translation {
    /// Printed afresh, so without comments.
    pub text: String,
    /// Whether `opt` would read the source itself in the same way.
    pub source_will_do: bool,
    pub caveats: Vec<&'static str>,
}

/// `opt` takes one module at a time: of a program, the one with the gravest finding, else the last.
pub fn module_for_opt(session: &Session) -> Option<Session> {
    let units = Some(&session.module.units).filter(|units| !units.is_empty())?;
    let found =
        session.findings().diagnostics.into_iter().filter(|it| it.severity != Severity::Note);
    let gravest =
        found.min_by_key(|it| it.severity).map(|it| session.module.unit_at(it.span.start));
    Some(session.of_unit(&units[gravest.unwrap_or(units.len() - 1)]))
}

/// `None` if some of the text could not be read.
pub fn translate(session: &Session) -> Option<Translation> {
    let mut reading = syntax::read(&session.text, Mode::Lenient);
    if reading.has_errors() {
        return None;
    }
    let is_mended = |code| matches!(code, Code::SnippetCompleted | Code::OldSyntax);
    let is_upgraded = reading.diagnostics.iter().any(|note| is_mended(note.code))
        || session.text.starts_with('\u{feff}')
        || syntax::read(&session.text, Mode::Strict).has_errors();
    let (is_renamed, is_foreign) = substitute_strategies(&mut reading.module, session);
    let caveats = [(is_upgraded, UPGRADED), (is_renamed, RENAMED), (is_foreign, FOREIGN)];
    let mut bytes = Vec::new();
    syntax::print_module(&reading.module, &mut bytes).expect("writing to memory cannot fail");
    Some(Translation {
        text: String::from_utf8(bytes).ok()?,
        source_will_do: !is_upgraded && !is_renamed,
        caveats: caveats.into_iter().filter_map(|(holds, text)| holds.then_some(text)).collect(),
    })
}

/// Tells whether any user-defined strategy was replaced, and whether any could not be.
fn substitute_strategies(module: &mut Module, session: &Session) -> (bool, bool) {
    let (built_in, stand_in) = (Strategies::default(), module.symbols.intern(STAND_IN));
    let (mut is_renamed, mut is_foreign) = (false, false);
    for (symbol, _) in module.functions.values_mut().filter_map(|function| function.gc.as_mut()) {
        let name = &module.symbols[*symbol];
        match session.strategies.get(name) {
            known if known == built_in.get(name) => {}
            // The stand-in would get polls, which go by the name.
            Some(own) if *own == Strategy::standard(name) && !session.settings.polls => {
                (*symbol, is_renamed) = (stand_in, true)
            }
            _ => is_foreign = true,
        }
    }
    (is_renamed, is_foreign)
}
