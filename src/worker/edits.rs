//! Tidy, and the edits of strategy comments.

use crate::api::Edit;
use crate::api::page::{EditStrategy, StatepointUse, StrategyForm};
use crate::diagnostic::Diagnostic;
use crate::driver::Session;
use crate::source::Span;
use crate::strategy::{self, Statepoints, Strategy};
use crate::syntax::{self, Guess, Mode};
use crate::verify;

/// Not where code is left out, since the result would look whole, and might be called safe.
pub fn can_tidy(session: &Session) -> bool {
    let is_gap =
        |(guess, _): &(Guess, _)| matches!(guess, Guess::OmittedLines | Guess::OmittedOperands);
    !session.is_read_as_written()
        && !session.guesses.iter().any(is_gap)
        && !session.diagnostics.iter().any(Diagnostic::is_error)
}

/// The text of the module that was read, or why `opt` would refuse that.
pub fn tidy(session: &Session) -> Result<String, String> {
    let units = session.module.units.iter().map(|unit| {
        let header =
            if unit.name.is_empty() { String::new() } else { syntax::section_header(&unit.name) };
        Ok(header + &tidy(&session.of_unit(unit))?)
    });
    if !session.module.units.is_empty() {
        return Ok(units.collect::<Result<Vec<_>, String>>()?.join("\n"));
    }
    let mut bytes = Vec::new();
    syntax::print_module(&session.module, &mut bytes).expect("writing to memory cannot fail");
    let text = session.strategies.comments() + String::from_utf8_lossy(&bytes).trim_start();
    let tidied = Session::read(text, Mode::Strict, &session.settings, session.limits);
    let in_functions = tidied.module.definitions().flat_map(|id| tidied.violations(id)).cloned();
    let violations = verify::diagnostics_of(in_functions);
    let mut found = session.diagnostics.iter().chain(&tidied.diagnostics).chain(&violations);
    match found.find(|found| found.is_error()) {
        Some(error) => Err(error.message.clone()),
        None => Ok(tidied.text.into()),
    }
}

fn commented(session: &Session) -> impl Iterator<Item = (&Strategy, Span)> {
    session.strategies.iter().filter_map(|(strategy, comment)| Some((strategy, (*comment)?)))
}

pub fn strategy_forms(session: &Session) -> Vec<StrategyForm> {
    let list = |all: &[u32]| all.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let form = |(strategy, _): (&Strategy, _)| StrategyForm {
        name: strategy.name.clone(),
        address_spaces: strategy.address_spaces.as_deref().map(list).unwrap_or_default(),
        statepoints: match strategy.statepoints {
            Statepoints::Rewritten => StatepointUse::Rewritten,
            Statepoints::Manual => StatepointUse::Manual,
            Statepoints::Unused => StatepointUse::Unused,
        },
    };
    commented(session).map(form).collect()
}

pub fn edit_strategy(session: &Session, edit: &EditStrategy) -> Result<Edit, String> {
    let (EditStrategy::Add(StrategyForm { name, .. })
    | EditStrategy::Define(StrategyForm { name, .. })
    | EditStrategy::Remove(name)) = edit;
    let existing = commented(session).filter(|(strategy, _)| strategy.name == *name).last();
    let (span, replacement) = match (edit, existing) {
        (EditStrategy::Add(_), _) if session.strategies.get(name).is_some() => {
            return Err(format!("there is a strategy called `{name}` already"));
        }
        (EditStrategy::Define(form), Some((_, span))) => (span, comment(form)?),
        (EditStrategy::Add(form) | EditStrategy::Define(form), _) => {
            (Span::default(), comment(form)? + "\n")
        }
        (EditStrategy::Remove(_), Some((_, span))) => {
            (with_line_break(&session.text, span), String::new())
        }
        (EditStrategy::Remove(_), None) => return Err(format!("no comment defines `{name}`")),
    };
    Ok(Edit { place: session.locator().place(span), replacement })
}

fn comment(form: &StrategyForm) -> Result<String, String> {
    if form.name.is_empty() || form.name.contains('"') {
        return Err("a strategy needs a name, with no quote in it".into());
    }
    let spaces = form.address_spaces.split([',', ' ']).filter(|space| !space.is_empty());
    let spaces = spaces.collect::<Vec<_>>().join(",");
    let spaces = if spaces.is_empty() { "unknown" } else { &spaces };
    let statepoints = match form.statepoints {
        StatepointUse::Rewritten => "",
        StatepointUse::Manual => " rewrite=no",
        StatepointUse::Unused => " statepoints=no",
    };
    let settings = format!("addrspaces={spaces}{statepoints}");
    Strategy::parse(&format!("name {settings}"))?;
    Ok(strategy::comment(&form.name, &settings))
}

/// `span`, and its line break if it has the line to itself.
fn with_line_break(text: &str, span: Span) -> Span {
    let (before, after) = (&text[..span.start as usize], &text[span.end as usize..]);
    let is_alone = (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n');
    Span { end: span.end + u32::from(is_alone), ..span }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::Settings;
    use crate::driver::Limits;

    fn tidied(text: &str) -> Result<String, String> {
        tidy(&Session::new(text, &Settings::default(), Limits::PAGE))
    }

    #[test]
    fn tidy_gives_a_complete_module_and_keeps_strategies() {
        let text = tidied("> ; gc-strategy: toy addrspaces=3\n> call void @poll()\n").unwrap();
        assert!(text.starts_with("; gc-strategy: toy addrspaces=3\n"), "{text}");
        assert!(text.contains("gc \"toy\""), "{text}");
        assert_eq!(syntax::read(&text, Mode::Lenient).diagnostics, []);
    }

    #[test]
    fn tidy_says_why_there_is_no_module_that_opt_takes() {
        for (text, why) in [
            ("define void @f( {", "expected"),
            ("ret i64 zext (i32 ptrtoint (ptr @g to i32) to i64)", "constant expression"),
            ("%a = add i8 %b, 1\n%b = add i8 %a, 1", "`%b`"),
        ] {
            let refusal = tidied(text).unwrap_err();
            assert!(refusal.contains(why), "{refusal}");
        }
    }
}
