//! The Stack map panel: the record of the statepoint at the cursor.

use super::inspect::function_near;
use crate::api::page::inspect::Target;
use crate::api::page::{Extent, RecordChoice, RecordField, RecordView};
use crate::driver::{Outcome, Session};
use crate::ir::{DenseId, FunctionView, InstId, Tokens};
use crate::source::{LineIndex, Span};
use crate::stackmap::{self, Arch, Described, Joined, Kind, Predicted, Role, Row, Site};
use crate::wording::{count, grouped};

const MAX_FIELDS: usize = 400;
const MAX_CHOICES: usize = 300;
/// The strategies with statepoints that `llc` has built in.
const KNOWN_TO_LLC: [&str; 2] = ["statepoint-example", "coreclr"];

/// A given map, joined with the text.
pub struct Given {
    joined: Result<Joined, String>,
    /// The order of some statepoint's pairs may not be that of `opt`.
    depends_on_origin: bool,
}

impl Given {
    pub fn new(session: &Session, bytes: &[u8], is_of_own_rewrite: bool) -> Given {
        const NO_MAP: &str = "it is no object file, executable, assembly with a stack map, or text of `llvm-readobj --stackmap`";
        let mut depends_on_origin = false;
        let joined = stackmap::read(bytes).unwrap_or_else(|| Err(NO_MAP.into())).map(|map| {
            let mut predictions = session.predictions(|_| ());
            for site in predictions.iter_mut().flat_map(|function| &mut function.sites) {
                depends_on_origin |= site.has_own_order;
                site.has_own_order &= !is_of_own_rewrite;
            }
            session.join(map, predictions)
        });
        Given { joined, depends_on_origin }
    }
}

/// `record` is one of the map's, to be shown instead of that at `target`.
pub fn record_view(
    session: &Session,
    target: Target,
    given: Option<&Given>,
    record: Option<usize>,
) -> RecordView {
    let outcome = function_near(session, target.source.from, false).map(|id| session.outcome(id));
    let predicted = outcome.as_ref().and_then(|outcome| session.predict(outcome));
    let lines = LineIndex::new(&session.text);
    let here = outcome.as_ref().zip(predicted.as_ref()).map(|(outcome, predicted)| Here {
        view: outcome.view(&session.module),
        predicted,
        lines: &lines,
    });
    let joined = given.and_then(|given| given.joined.as_ref().ok());
    let mut view = RecordView {
        summary: joined.map(|Joined { map, .. }| {
            format!(
                "{} in {}",
                count(map.records.len(), "record"),
                count(map.frames.len(), "function")
            )
        }),
        error: given
            .and_then(|given| given.joined.as_ref().err())
            .map(|why| format!("The map cannot be read: {why}.")),
        asks_origin: given.is_some_and(|given| given.depends_on_origin),
        command: command(session),
        ..RecordView::default()
    };

    let site = here.as_ref().and_then(|here| here.site_at(target));
    let shown = match (joined, &here, site) {
        (Some(joined), ..) if record.is_some_and(|it| it < joined.map.records.len()) => record,
        (Some(joined), Some(here), Some(site)) => here.record_of(joined, site),
        (Some(joined), ..) => (!joined.map.records.is_empty()).then_some(0),
        _ => None,
    };
    let described = match (joined.zip(shown), &here, site) {
        (Some((joined, index)), ..) => Some(joined.record(index)),
        (None, Some(here), Some(site)) => Some(Described::predicted(&here.predicted.name, site)),
        _ => None,
    };
    (view.choices, view.chosen) = choices(here.as_ref(), site, joined, shown);
    let Some(described) = described else {
        view.title = no_record(session, outcome.as_ref());
        return view;
    };

    let here = here.filter(|here| described.site.is_some_and(|site| here.holds(site)));
    view.title = title(described);
    view.picture = stackmap::picture(described);
    let mut previous = None;
    for row in described.rows().take(MAX_FIELDS) {
        let inst =
            row.entry.and_then(|entry| entry.relocate.or(described.site.map(|site| site.inst)));
        let link = here.as_ref().zip(inst).map(|(here, inst)| here.target(inst));
        view.fields.push(field(row, previous.replace(row), described.arch, link));
    }
    if let Some(joined) = joined.filter(|_| described.real.is_none()) {
        let mut missing = joined.missing().into_iter();
        let own = missing.find(|(_, other, _)| site.is_some_and(|site| is_same(site, other)));
        view.notes.push(own.map_or_else(
            || "No record of the map is certain to be this statepoint's, so this is the prediction. The list above has the others.".into(),
            |(.., note)| note.message,
        ));
    }
    view.notes.extend(
        described.frame_note().into_iter().chain(described.notes()).map(|note| note.message),
    );
    view.notes.dedup();
    view.notes.extend(other_notes(described));
    let strategy =
        here.and_then(|here| here.view.function.gc).map(|(name, _)| &session.module.symbols[name]);
    if let Some(name) = strategy.filter(|name| joined.is_none() && !KNOWN_TO_LLC.contains(name)) {
        view.notes.push(format!(
            "A stock `llc` does not know the strategy `{name}`. Write `statepoint-example` for it."
        ));
    }
    view
}

fn is_same(a: &Site, b: &Site) -> bool {
    (a.span, a.inst) == (b.span, b.inst)
}

/// The function at the cursor.
struct Here<'a> {
    view: FunctionView<'a>,
    predicted: &'a Predicted,
    lines: &'a LineIndex<'a>,
}

impl<'a> Here<'a> {
    fn holds(&self, site: &Site) -> bool {
        self.predicted.sites.iter().any(|own| is_same(own, site))
    }

    fn target(&self, inst: InstId) -> Target {
        let source = Extent::of(self.view.function.place(self.view.body[inst].span), self.lines);
        Target { source, in_output: true, inst: Some(inst.index() as u32), local: None }
    }

    /// That of the instruction at the cursor, else the last above it, else the first.
    fn site_at(&self, target: Target) -> Option<&'a Site> {
        let (sites, tokens) = (&self.predicted.sites, Tokens::default());
        let line = self.lines.line_span(self.lines.line(self.lines.to_bytes(target.source.from)));
        let is_on_line = |span: Span| span.start < line.end && line.start < span.end;
        let is_meant = |id: InstId| match target.inst {
            Some(index) => id.index() == index as usize,
            None => is_on_line(self.view.function.place(self.view.body[id].span)),
        };
        let mut meant = self.view.body.in_order().filter(|&(id, _)| is_meant(id));
        let own = meant.find_map(|(id, inst)| {
            let call = tokens.statepoint_of(self.view, inst).map_or(id, |(call, _)| call);
            sites.iter().find(|site| site.inst == call)
        });
        own.or_else(|| sites.iter().rfind(|site| site.span.start < line.end)).or(sites.first())
    }

    fn record_of(&self, joined: &Joined, site: &Site) -> Option<usize> {
        joined.records().position(|record| record.site.is_some_and(|other| is_same(site, other)))
    }
}

/// The function's statepoints, then the records that belong to none for certain. Each list is cut to
/// those near the one that is shown.
fn choices(
    here: Option<&Here>,
    site: Option<&Site>,
    joined: Option<&Joined>,
    shown: Option<usize>,
) -> (Vec<RecordChoice>, Option<usize>) {
    let (mut choices, mut chosen) = (Vec::new(), None);
    if let Some(here) = here {
        let sites = &here.predicted.sites;
        let at = sites.iter().position(|own| site.is_some_and(|site| is_same(site, own)));
        for (index, own) in sites
            .iter()
            .enumerate()
            .skip(at.unwrap_or(0).saturating_sub(MAX_CHOICES / 2))
            .take(MAX_CHOICES)
        {
            chosen = chosen.or((Some(index) == at).then_some(choices.len()));
            let label =
                format!("Line {}: the call to {}", here.lines.line(own.span.start), own.callee);
            choices.push(RecordChoice { label, target: Some(here.target(own.inst)), record: None });
        }
    }
    let is_listed = |&(index, record): &(usize, Described)| match record.site {
        Some(own) => Some(index) == shown && !site.is_some_and(|site| is_same(site, own)),
        None => true,
    };
    let records = Vec::from_iter(
        joined.iter().flat_map(|joined| joined.records().enumerate()).filter(is_listed),
    );
    let at = records.iter().position(|&(index, _)| Some(index) == shown);
    for &(index, record) in
        records.iter().skip(at.unwrap_or(0).saturating_sub(MAX_CHOICES / 2)).take(MAX_CHOICES)
    {
        chosen = (Some(index) == shown).then_some(choices.len()).or(chosen);
        let function = record.function.map(|name| format!(", in @{name}")).unwrap_or_default();
        let label = format!("Record {} of the map{function}", index + 1);
        choices.push(RecordChoice { label, target: None, record: Some(index) });
    }
    (choices, chosen)
}

fn no_record(session: &Session, outcome: Option<&Outcome>) -> String {
    let why = outcome.and_then(|outcome| outcome.left_alone(&session.module, &session.strategies));
    format!(
        "Each statepoint becomes one record of the stack map. {}",
        why.as_deref().unwrap_or("There is none here.")
    )
}

fn title(record: Described) -> String {
    let origin = if record.real.is_some() { "From the map" } else { "Predicted" };
    let offset = record
        .offset()
        .map(|offset| format!(", returns {} into the function", count(offset, "byte")));
    format!("{origin}: id `{}`{}", record.id, offset.unwrap_or_default())
}

fn other_notes(record: Described) -> Vec<String> {
    let unlisted = record.rows().count().saturating_sub(MAX_FIELDS) as u64;
    let live_outs = record.real.iter().flat_map(|real| &real.record.live_outs);
    let live_outs = Vec::from_iter(
        live_outs.map(|it| format!("`{}`", Arch::register(record.arch, it.register))),
    );
    let notes = [
        (
            unlisted > 0,
            format!(
                "{} more locations are not listed. `statepoint stackmap` prints them all.",
                grouped(unlisted)
            ),
        ),
        (!live_outs.is_empty(), format!("Live across the call: {}.", live_outs.join(", "))),
        (
            record.layout.is_none(),
            "This is no statepoint's record, so its locations have no roles.".into(),
        ),
    ];
    notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
}

/// `before` is the row above, which is a derived pointer's base.
fn field(row: Row, before: Option<Row>, arch: Option<Arch>, link: Option<Target>) -> RecordField {
    let is_own_base = before.is_some_and(|base| match row.location {
        Some(_) => base.location == row.location,
        None => base.name() == row.name(),
    });
    let remark = match row.role {
        Some(Role::Convention | Role::Flags) => row.meaning().unwrap_or_default(),
        Some(Role::DeoptCount) => "how many deopt values follow",
        Some(Role::Derived)
            if row.entry.is_some_and(|it| it.may_fold) && row.location.is_none() =>
        {
            "may be folded away"
        }
        Some(Role::Derived) if is_own_base => "its own base",
        Some(Role::Derived) => "moves with its base",
        Some(Role::Slot) => "an alloca, scanned in place",
        _ => "",
    };
    let size = row
        .location
        .filter(|it| it.size != 8 && it.kind != Kind::Constant)
        .map(|it| count(it.size, "byte"));
    let remarks = size.as_deref().into_iter().chain([remark]).filter(|it| !it.is_empty());
    RecordField {
        role: row.role.map_or("", Into::into).into(),
        place: row.place(arch),
        name: row.name().map(str::to_owned),
        remark: Vec::from_iter(remarks).join(", "),
        link,
    }
}

fn command(session: &Session) -> String {
    match session.module.units.is_empty() {
        true => "llc -filetype=obj rewritten.ll -o a.o\nllvm-readobj --stackmap a.o".into(),
        false => "split-file rewritten.ll units\nfor unit in units/*.ll; do llc \"$unit\" -o -; done > all.s".into(),
    }
}
