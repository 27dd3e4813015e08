//! Tidy, and the edits of strategy comments.

use crate::api::Edit;
use crate::api::page::{EditStrategy, StatepointUse, StrategyForm};
use crate::diagnostic::{Code, Diagnostic};
use crate::driver::Session;
use crate::source::Span;
use crate::strategy::{self, Statepoints, Strategy};

pub fn can_tidy(session: &Session) -> bool {
    let is_assumption =
        |found: &Diagnostic| matches!(found.code, Code::SnippetCompleted | Code::OldSyntax);
    session.diagnostics.iter().any(is_assumption)
        && !session.diagnostics.iter().any(Diagnostic::is_error)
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
    let (EditStrategy::Define(StrategyForm { name, .. }) | EditStrategy::Remove(name)) = edit;
    let existing = commented(session).filter(|(strategy, _)| strategy.name == *name).last();
    let (span, replacement) = match (edit, existing) {
        (EditStrategy::Define(form), Some((_, span))) => (span, comment(form)?),
        (EditStrategy::Define(form), None) => (Span::default(), comment(form)? + "\n"),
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
