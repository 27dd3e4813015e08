//! What the inspector says of generated programs, held against their rewritten IR.

use std::collections::BTreeSet;

use super::*;
use crate::explain::{self, Families, Study};
use crate::generator::{Shape, generate};
use crate::ir::{DenseId, InstId, Op, Reason, Relocation, Statepoint, Symbol, Value};

const PROGRAMS: u64 = 30;

/// Asks in the After pane. A pointer and its copies count as one, by the number of their family.
struct Witness<'s, 'a> {
    study: &'s Study<'a>,
    families: Families<'a>,
}

impl Witness<'_, '_> {
    fn ask(&self, inst: Option<InstId>, value: Option<Value>) -> Vec<Card> {
        let body = self.study.after.view.body;
        let local = value.and_then(|value| body.local_index(value)).map(|row| row as u32);
        let inst = inst.map(|id| id.index() as u32);
        explain::inspect(self.study, Target { in_output: true, inst, local, ..Target::default() })
    }

    fn about(&self, value: Value, title: &str) -> Option<Card> {
        titled(self.ask(value.inst(), Some(value)), title)
    }

    fn family(&mut self, value: Value) -> Option<u32> {
        value.is_local().then(|| self.families.of(value))
    }

    /// The values that `prose` links to.
    fn named(&self, prose: &Prose) -> Vec<Value> {
        let rows = prose.0.iter().filter_map(|piece| piece.link?.local);
        rows.map(|row| self.study.after.view.body.local_at(row as usize)).collect()
    }

    /// The family of the base that is told, unless no value holds it.
    fn told_base(&mut self, pointer: Value) -> Option<u32> {
        let card = self.about(pointer, "Base of")?;
        let verdict = card.paragraphs.iter().find(|it| plain(it).contains("into the object at"));
        match (card.badge.as_ref()?.text.as_str(), verdict) {
            ("base" | "taken for a base", _) => self.family(pointer),
            (_, Some(verdict)) => self.family(self.named(verdict)[1]),
            _ => None,
        }
    }

    fn relocations(&self) -> Vec<Relocation> {
        let after = &self.study.after;
        after.insts().filter_map(|(_, inst)| after.tokens.relocation(after.view, inst)).collect()
    }

    fn story(&self, value: Value) -> String {
        written(&self.ask(value.inst(), Some(value)))
    }

    fn check_bases(&mut self) {
        for Relocation { base, derived, .. } in self.relocations() {
            let told = self.told_base(derived.value);
            assert_eq!(told, self.family(base.value), "{}", self.story(derived.value));
        }
        // What no relocate speaks of must agree with what one does. Only an input of `"deopt"` can
        // be taken for a base although it has another.
        let after = &self.study.after;
        let deopt = after.insts().flat_map(|(_, inst)| inst.bundle(Symbol::DEOPT)).flatten();
        let excused: BTreeSet<_> = deopt.filter_map(|input| self.family(input.value)).collect();
        for (id, inst) in after.insts() {
            let twin = inst.origin.filter(|it| it.reason == Reason::Base);
            let pair = match twin.and_then(|it| it.subject) {
                Some(merge) => [merge, Value::Inst(id)],
                None if matches!(inst.op, Op::GetElementPtr(_)) => {
                    [Value::Inst(id), inst.operand(0)]
                }
                None => continue,
            };
            if !pair.iter().any(|&it| self.family(it).is_some_and(|it| excused.contains(&it))) {
                let [left, right] = pair.map(|it| self.told_base(it));
                assert_eq!(left, right, "{}", pair.map(|it| self.story(it)).join("\n\n"));
            }
        }
    }

    fn check_live_values(&mut self) {
        let (after, relocations) = (&self.study.after, self.relocations());
        let remade =
            after.insts().filter(|(_, inst)| inst.reason() == Some(Reason::Rematerialized));
        let remade: BTreeSet<_> = remade.map(|(id, _)| self.family(Value::Inst(id))).collect();
        for (id, inst) in after.insts() {
            if Statepoint::of(after.view.module, inst).is_none() {
                continue;
            }
            let card = titled(self.ask(Some(id), None), "Live across it").unwrap();
            let own = relocations.iter().filter(|it| it.statepoint == id);
            let relocated: BTreeSet<_> = own.map(|it| self.family(it.derived.value)).collect();
            let listed = inst.bundle(Symbol::GC_LIVE).unwrap_or_default().len();
            let mut told = 0;
            for fact in &card.facts {
                let (value, fate) = (self.named(&fact.term)[0], &fact.badge.as_ref().unwrap().text);
                let family = self.family(value);
                assert_eq!(
                    fate == "relocated",
                    relocated.contains(&family),
                    "{}",
                    written(&[card])
                );
                assert!(fate != "recomputed" || remade.contains(&family), "{}", written(&[card]));
                assert!(!self.named(&fact.text).contains(&value), "{}", written(&[card]));
                told += usize::from(fate == "relocated");
            }
            assert!(told == listed || card.unlisted > 0, "{}", written(&[card]));
        }
    }

    fn check_crossings(&mut self) {
        let (study, relocations) = (self.study, self.relocations());
        let params = study.source.view.body.params.iter().map(|(id, _)| Value::Param(id));
        for value in params.chain(study.source.insts().map(|(id, _)| Value::Inst(id))) {
            let value = study.value_after(value);
            let is_there = study.after.holds(value) && study.is_gc_pointer(value);
            let card = is_there.then(|| self.about(value, "Where")).flatten();
            let Some(card) = card.filter(|card| card.unlisted == 0) else { continue };
            let family = self.family(value);
            let own = relocations.iter().filter(|it| self.family(it.derived.value) == family);
            let statepoints: BTreeSet<_> = own.map(|it| it.statepoint).collect();
            let told =
                card.facts.iter().filter(|it| it.badge.as_ref().unwrap().text == "relocated");
            assert_eq!(told.count(), statepoints.len(), "{}", written(&[card]));
        }
    }
}

fn titled(cards: Vec<Card>, start: &str) -> Option<Card> {
    cards.into_iter().find(|card| plain(&card.title).starts_with(start))
}

/// Asked in the source: a use is "replaced" exactly if the rewrite made it read another value.
fn check_states(study: &Study) {
    for (id, inst) in study.source.insts().filter(|&(id, _)| study.after.holds(Value::Inst(id))) {
        for read in
            inst.uses().iter().filter(|it| it.value.is_local() && study.is_gc_pointer(it.value))
        {
            let now = study.after.view.body[id].uses().iter().find(|it| it.span == read.span);
            let at = Extent::of(read.span, study.lines).from;
            let title = format!("{} here", study.text(read.value));
            let Some((now, card)) = now.zip(titled(explain::inspect(study, in_source(at)), &title))
            else {
                continue;
            };
            let answer = written(&[card]);
            let expected = match now.value == study.value_after(read.value) {
                _ if answer.contains("[cannot move]") => continue,
                true => "[relocated]".to_owned(),
                false => format!("makes this use read {},", study.text(now.value)),
            };
            assert_says(&answer, &[&expected]);
        }
    }
}

#[test]
fn bases_liveness_fates_and_states_are_those_of_the_rewritten_ir() {
    let programs = std::env::var("INSPECT_PROGRAMS").map_or(PROGRAMS, |it| it.parse().unwrap());
    for seed in 0..programs {
        println!("mixed, seed {seed}");
        let (session, mut inspector) =
            (session(&generate(Shape::Mixed, seed, 1.0)), Inspector::default());
        for id in session.module.definitions() {
            inspector.study(&session, id, Target::default(), None, check_states);
            let in_output = Target { in_output: true, ..Target::default() };
            inspector.study(&session, id, in_output, None, |study| {
                let mut witness = Witness { study, families: Families::new(study.after.view, 0) };
                witness.check_bases();
                witness.check_live_values();
                witness.check_crossings();
            });
        }
    }
}
