//! What a pointer strips to, with and without keeping its representation.

use super::Study;
use super::prose::{fact, say};
use crate::analysis::{Stripping, strip_casts};
use crate::api::page::inspect::{Card, Fact, Hue, Prose};
use crate::ir::{Constant, DenseId, Symbol, Value};

/// `None` if there is nothing to strip.
pub fn card(study: &Study, pointer: Value) -> Option<Card> {
    let view = study.pane().view;
    let [object, bits] = [Stripping::Everything, Stripping::SameRepresentation]
        .map(|how| strip_casts(view, pointer, how));
    if object == pointer {
        return None;
    }
    let name = study.name(pointer);
    let card = Card::titled(say!("{} without its casts", &name));
    let facts = [
        fact("Any cast", say!("{}: the same object.", study.name(object))),
        fact("Same representation", say!("{}: the same bits too.", study.name(bits))),
    ];
    let card = card.listing(facts, |fact| fact);
    if object == bits {
        let known = nullness(study, object).map(|is| say!(" {} {}.", study.name(object), is));
        return Some(card.saying([say!(
            "No `addrspacecast` lies on the way, so {} is null exactly when {} is.{}",
            name,
            study.name(object),
            known.unwrap_or_default()
        )]));
    }
    let conclusion = match nullness(study, object) {
        Some(is) => {
            say!("So although {} {}, {} may or may not be null.", study.name(object), is, name)
        }
        None => say!("So a null check of {} says nothing about {}.", study.name(object), name),
    };
    Some(card.badged("bits may change", Hue::Plain).saying([
        say!(
            "An `addrspacecast` lies on the way, and it may change the bits: null in one address \
             space need not be null in another."
        ),
        conclusion,
    ]))
}

/// Too little for a card of its own.
pub fn none() -> Fact {
    fact("Casts", say!("None: it strips to itself, whether or not its representation is kept."))
}

/// What is known about `value` being null, to follow its name.
fn nullness(study: &Study, value: Value) -> Option<Prose> {
    let (module, view) = (study.module(), study.pane().view);
    let attributes = match value {
        Value::Param(id) => view.function.attributes.param(id.index()),
        Value::Inst(id) => view.body[id].call()?.attributes.result,
        _ => return module.constant(value).is_some_and(Constant::is_zero).then(|| say!("is null")),
    };
    module.attribute_sets[attributes].has_keyword(Symbol::NONNULL).then(|| say!("is `nonnull`"))
}
