//! Finds the statepoint of each record. A name is given only where no other reading is possible.
//!
//! Code generation reorders, copies, merges and deletes calls, so the order of a function's records
//! tells nothing. It keeps the order of functions and each call's constants, and never adds a location.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::describe::{Described, Doubt, Layout, Real, Role};
use super::notes::{self, Note};
use super::predict::{Predicted, Site};
use super::read::{Arch, Location, Map};
use crate::ir::Statepoint;

/// More statepoints with one id are not told apart, which would take quadratic time.
const MAX_CANDIDATES: usize = 1000;

/// A function's position among those predicted, and a site's in that function.
type SiteId = (usize, usize);

/// The sites with one id: in one function or, under `None`, in all.
type GroupKey = (Option<usize>, u64);

pub struct Joined {
    pub map: Map,
    /// Those that have sites. `None` if no IR was given.
    pub functions: Option<Vec<Predicted>>,
    /// That of the IR's triple.
    arch: Option<Arch>,
    groups: FxHashMap<GroupKey, Vec<SiteId>>,
    /// For each frame, its function.
    owners: Vec<Option<usize>>,
    /// For each record.
    matches: Vec<Match>,
}

#[derive(Clone, Copy, Default)]
struct Match {
    group: Option<GroupKey>,
    site: Option<SiteId>,
    doubt: Option<Doubt>,
}

impl Joined {
    pub fn alone(map: Map) -> Joined {
        let (groups, owners, matches) = Default::default();
        Joined { map, functions: None, arch: None, groups, owners, matches }
    }

    pub fn new(map: Map, functions: Vec<Predicted>, arch: Option<Arch>) -> Joined {
        let mut joined = Joined { arch, ..Joined::alone(map) };
        for (function, predicted) in functions.iter().enumerate() {
            for (index, site) in
                predicted.sites.iter().enumerate().filter(|(_, it)| it.is_reachable)
            {
                for owner in [Some(function), None] {
                    joined.groups.entry((owner, site.id)).or_default().push((function, index));
                }
            }
        }
        joined.functions = Some(functions);
        joined.owners = joined.find_owners();
        joined.matches =
            (0..joined.map.records.len()).map(|record| joined.find_site(record)).collect();
        joined
    }

    fn predicted(&self) -> &[Predicted] {
        self.functions.as_deref().unwrap_or_default()
    }

    fn site(&self, (function, index): SiteId) -> &Site {
        &self.predicted()[function].sites[index]
    }

    fn locations(&self, record: usize) -> &[Location] {
        &self.map.locations[self.map.records[record].locations.clone()]
    }

    fn group(&self, key: GroupKey) -> &[SiteId] {
        self.groups.get(&key).map_or(&[], Vec::as_slice)
    }

    /// By name where that is one function's on both sides, and otherwise by order.
    fn find_owners(&self) -> Vec<Option<usize>> {
        let (frames, functions) = (&self.map.frames, self.predicted());
        let mut bearers = FxHashMap::<&str, (Vec<usize>, usize)>::default();
        for (index, function) in functions.iter().enumerate() {
            bearers.entry(&function.name).or_default().0.push(index);
        }
        for name in frames.iter().filter_map(|frame| frame.name.as_deref()) {
            bearers.entry(name).or_default().1 += 1;
        }
        let by_name = |name: &str| match &bearers[name] {
            (own, 1) if own.len() == 1 => Some(own[0]),
            _ => None,
        };
        let mut owners = Vec::from_iter(frames.iter().map(|frame| by_name(frame.name.as_deref()?)));

        let mut start = 0;
        for part in frames.chunk_by(|a, b| a.part == b.part) {
            let range = start..start + part.len();
            start = range.end;
            // Among several parts, one without a known name may come from another module.
            let is_ours = self.map.parts == 1 || owners[range.clone()].iter().any(Option::is_some);
            if is_ours && owners[range.clone()].contains(&None) && part[0].size.is_some() {
                for (frame, owner) in self.owners_by_order(range) {
                    owners[frame].get_or_insert(owner);
                }
            }
        }
        owners
    }

    /// Each frame goes to the earliest function that it can be, and again to the latest. Where those
    /// are the same, it is certain.
    fn owners_by_order(&self, frames: Range<usize>) -> Vec<(usize, usize)> {
        let can_be = |frame: usize, function: usize| {
            let frame = &self.map.frames[frame];
            let could_give = |record: usize| {
                let group = self.group((Some(function), self.map.records[record].id));
                group.len() > MAX_CANDIDATES
                    || group.iter().any(|&site| could_give(self.site(site), self.locations(record)))
            };
            match &frame.name {
                Some(name) => *name == self.predicted()[function].name,
                None => frame.records.clone().all(could_give),
            }
        };
        let assign = |frames: &mut dyn Iterator<Item = usize>,
                      functions: &mut dyn Iterator<Item = usize>| {
            let mut functions = functions;
            frames
                .map(|frame| (&mut functions).find(|&it| can_be(frame, it)))
                .collect::<Option<Vec<_>>>()
        };
        let mut functions = 0..self.predicted().len();
        let earliest = assign(&mut frames.clone(), &mut functions.clone()).unwrap_or_default();
        let latest =
            assign(&mut frames.clone().rev(), &mut functions.by_ref().rev()).unwrap_or_default();
        let both = frames.zip(earliest.into_iter().zip(latest.into_iter().rev()));
        both.filter(|(_, (first, last))| first == last)
            .map(|(frame, (only, _))| (frame, only))
            .collect()
    }

    fn find_site(&self, index: usize) -> Match {
        let (record, locations) = (&self.map.records[index], self.locations(index));
        let (owner, frame) = (self.owners[record.frame], &self.map.frames[record.frame]);
        let key = (owner, record.id);
        let group = self.group(key);
        let doubtful = |doubt| Match { group: Some(key), site: None, doubt: Some(doubt) };
        let is_foreign = |name: &str| {
            group.len() <= MAX_CANDIDATES
                && group.iter().all(|&(function, _)| self.predicted()[function].name != name)
        };
        if group.is_empty() || frame.name.as_deref().is_some_and(is_foreign) {
            return Match { doubt: Some(Doubt::NoStatepoint), ..Match::default() };
        }
        // Only an id that someone chose can stand in for the function, and only in a lone module.
        let is_alone =
            self.map.parts == 1 && (frame.size.is_none() || record.id != Statepoint::DEFAULT_ID);
        if owner.is_none() && !is_alone {
            return doubtful(Doubt::UnknownFunction);
        }
        if group.len() > MAX_CANDIDATES {
            return doubtful(Doubt::SharedId(group.len()));
        }
        let mut candidates = group.iter().filter(|&&site| could_give(self.site(site), locations));
        match (candidates.next(), candidates.next()) {
            (None, _) => doubtful(Doubt::Misfit),
            (Some(&only), None) => Match {
                group: Some(key),
                site: Some(only),
                doubt: doubt_of(self.site(only), locations),
            },
            _ => doubtful(Doubt::SharedId(group.len())),
        }
    }

    pub fn record(&self, index: usize) -> Described<'_> {
        let (record, locations) = (&self.map.records[index], self.locations(index));
        let frame = &self.map.frames[record.frame];
        let Match { group, site, doubt } = self.matches.get(index).copied().unwrap_or_default();
        let owner =
            site.map(|(function, _)| function).or(self.owners.get(record.frame).copied().flatten());
        let site = site.map(|site| self.site(site));
        let like = site.or_else(|| Some(self.site(*self.group(group?).first()?)));
        let layout = match like {
            Some(site) if doubt.is_none() || site.layout.is_none() => site.layout,
            _ => Layout::of(record, locations),
        };
        Described {
            function: owner.map(|it| self.predicted()[it].name.as_str()).or(frame.name.as_deref()),
            id: record.id,
            arch: frame.arch.or(self.arch),
            real: Some(Real { frame, record, locations }),
            site,
            doubt,
            layout,
        }
    }

    pub fn records(&self) -> impl Iterator<Item = Described<'_>> {
        (0..self.map.records.len()).map(|index| self.record(index))
    }

    /// The statepoints that have no record, each with a note that says so.
    pub fn missing(&self) -> Vec<(&Predicted, &Site, Note)> {
        let mut placed = rustc_hash::FxHashSet::default();
        let mut loose = FxHashMap::<GroupKey, usize>::default();
        for found in &self.matches {
            match (found.site, found.group) {
                (Some(site), _) => _ = placed.insert(site),
                (None, Some(group)) => *loose.entry(group).or_default() += 1,
                (None, None) => {}
            }
        }
        let mut unplaced = FxHashMap::<GroupKey, usize>::default();
        let mut all = Vec::new();
        for (index, function) in self.predicted().iter().enumerate() {
            for (_, site) in
                function.sites.iter().enumerate().filter(|&(at, _)| !placed.contains(&(index, at)))
            {
                *unplaced.entry((Some(index), site.id)).or_default() +=
                    usize::from(site.is_reachable);
                all.push((index, function, site));
            }
        }
        let note = |(index, function, site): (usize, _, &'_ Site)| {
            let key = (Some(index), site.id);
            let records =
                [key, (None, site.id)].iter().filter_map(|key| loose.get(key)).sum::<usize>();
            let note = match records {
                _ if records == 0 || !site.is_reachable => notes::no_record(site),
                // One note is enough for all that share the id.
                _ => notes::too_few_records(
                    site,
                    unplaced.remove(&key).filter(|&sites| sites > records)?,
                    records,
                ),
            };
            Some((function, note))
        };
        let mut note = note;
        all.into_iter()
            .filter_map(|it| note(it).map(|(function, note)| (function, it.2, note)))
            .collect()
    }
}

/// Whether code generation could make these locations of `site`, with any folds.
fn could_give(site: &Site, locations: &[Location]) -> bool {
    let fixed = site.layout.map_or(site.entries.len(), Layout::first_root);
    let mut known = site.entries[..fixed].iter().zip(locations);
    (fixed..=site.entries.len()).contains(&locations.len())
        && known
            .all(|(entry, location)| entry.constant.is_none_or(|it| location.value() == Some(it)))
}

/// Whether the locations are the site's one for one: as many, and with each root in one place.
fn doubt_of(site: &Site, locations: &[Location]) -> Option<Doubt> {
    if locations.len() < site.entries.len() {
        return Some(Doubt::Folded(site.entries.len() - locations.len()));
    }
    let layout = site.layout?;
    let mut places = FxHashMap::default();
    // From the end, so that the pairs are known before the deopt values that repeat them.
    let is_right =
        site.entries.iter().zip(locations).enumerate().rev().all(|(index, (entry, location))| {
            entry.constant.is_none_or(|it| location.value() == Some(it))
                && match layout.role(index) {
                    Role::Base | Role::Derived => {
                        *places.entry(entry.value).or_insert(location) == location
                    }
                    Role::Deopt => places.get(&entry.value).is_none_or(|&it| it == location),
                    Role::Slot => location.kind == super::Kind::Direct,
                    _ => true,
                }
        });
    site.has_own_order.then_some(Doubt::Order).or((!is_right).then_some(Doubt::Misfit))
}
