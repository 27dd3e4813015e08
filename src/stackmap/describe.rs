//! One record as it is shown: predicted, read, or both.

use super::predict::{Entry, Site};
use super::read::{Arch, Frame, Kind, Location, Record};

/// The convention, the flags and the count of deopt values.
pub const HEAD: usize = 3;
const MAX_CONVENTION: i64 = 1023;
const MAX_FLAGS: i64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Convention,
    Flags,
    DeoptCount,
    Deopt,
    Base,
    Derived,
    Slot,
}

/// How the locations of a statepoint's record divide. All after the pairs are stack slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub deopt: usize,
    pub pairs: usize,
}

impl Layout {
    /// A map does not say which records are statepoints'. `None` if this one cannot be.
    pub fn of(record: &Record, locations: &[Location]) -> Option<Layout> {
        let (head, rest) = locations.split_first_chunk::<HEAD>()?;
        let [Some(0..=MAX_CONVENTION), Some(0..=MAX_FLAGS), Some(deopt)] =
            head.map(Location::value)
        else {
            return None;
        };
        let deopt = usize::try_from(deopt).ok()?;
        let roots = rest.get(deopt..)?;
        let paired =
            roots.iter().rposition(|it| it.kind != Kind::Direct).map_or(0, |last| last + 1);
        let pairs = paired.div_ceil(2);
        let are_pointers = roots.iter().all(|it| it.size.is_multiple_of(4));
        (2 * pairs <= roots.len() && are_pointers && record.live_outs.is_empty())
            .then_some(Layout { deopt, pairs })
    }

    pub fn first_root(self) -> usize {
        HEAD + self.deopt
    }

    pub fn role(self, index: usize) -> Role {
        match (index, index.checked_sub(self.first_root())) {
            (0, _) => Role::Convention,
            (1, _) => Role::Flags,
            (2, _) => Role::DeoptCount,
            (_, None) => Role::Deopt,
            (_, Some(root)) if root >= 2 * self.pairs => Role::Slot,
            (_, Some(root)) if root % 2 == 0 => Role::Base,
            _ => Role::Derived,
        }
    }
}

/// Why a record's locations have no names, although there is IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// No statepoint of its function has its id, or the IR lacks that function.
    NoStatepoint,
    UnknownFunction,
    /// This many statepoints have its id, and it could belong to several.
    SharedId(usize),
    /// It lacks this many of its statepoint's locations.
    Folded(usize),
    /// The order of its pairs depends on whose rewrite was compiled.
    Order,
    /// It is not what its statepoint gives.
    Misfit,
}

#[derive(Clone, Copy)]
pub struct Described<'a> {
    pub function: Option<&'a str>,
    pub id: u64,
    pub arch: Option<Arch>,
    /// `None` in a prediction.
    pub real: Option<Real<'a>>,
    /// The call that it belongs to, if that is certain.
    pub site: Option<&'a Site>,
    pub doubt: Option<Doubt>,
    pub layout: Option<Layout>,
}

/// What a map holds.
#[derive(Clone, Copy)]
pub struct Real<'a> {
    pub frame: &'a Frame,
    pub record: &'a Record,
    pub locations: &'a [Location],
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub role: Option<Role>,
    /// `None` where code generation decides.
    pub location: Option<Location>,
    pub entry: Option<&'a Entry>,
}

impl<'a> Row<'a> {
    pub fn name(self) -> Option<&'a str> {
        self.entry?.name.as_deref()
    }

    pub fn is_root(self) -> bool {
        matches!(self.role, Some(Role::Base | Role::Derived))
    }

    /// What one of the first three constants means.
    pub fn meaning(self) -> Option<&'static str> {
        let value = self.location?.value()?;
        match self.role? {
            Role::Convention if value == 0 => Some("ccc"),
            Role::Convention => crate::syntax::convention_numbered(value.try_into().ok()?),
            Role::Flags => {
                let flags =
                    ["none", "GC transition", "live-in deopt", "GC transition, live-in deopt"];
                flags.get(usize::try_from(value).ok()?).copied()
            }
            _ => None,
        }
    }

    /// Adds where it is to `out`: `[rsp + 8]`, `rsp + 8`, `rbx`, a constant, or `?`.
    pub fn write_place(self, arch: Option<Arch>, out: &mut String) {
        let Some(Location { kind, register, number, .. }) = self.location else {
            return out.push('?');
        };
        let mut digits = itoa::Buffer::new();
        match kind {
            Kind::Constant => out.push_str(digits.format(number)),
            Kind::Register => Arch::write_register(arch, register, out),
            Kind::Direct | Kind::Indirect => {
                let (open, close) = if kind == Kind::Indirect { ("[", "]") } else { ("", "") };
                out.push_str(open);
                Arch::write_register(arch, register, out);
                out.extend([
                    if number < 0 { " - " } else { " + " },
                    digits.format(number.unsigned_abs()),
                    close,
                ]);
            }
        }
    }

    pub fn place(self, arch: Option<Arch>) -> String {
        let mut place = String::new();
        self.write_place(arch, &mut place);
        place
    }
}

impl<'a> Described<'a> {
    pub fn predicted(function: &'a str, site: &'a Site) -> Self {
        let Site { id, layout, .. } = *site;
        Described {
            function: Some(function),
            id,
            arch: None,
            real: None,
            site: Some(site),
            doubt: None,
            layout,
        }
    }

    /// Whether the two are records of one function.
    #[cfg(feature = "cli")]
    pub fn shares_frame(self, other: Described) -> bool {
        match self.real.zip(other.real) {
            Some((own, others)) => own.record.frame == others.record.frame,
            None => self.function == other.function,
        }
    }

    pub fn offset(self) -> Option<u32> {
        self.real?.record.offset
    }

    pub fn rows(self) -> impl Iterator<Item = Row<'a>> + Clone {
        let entries =
            self.site.filter(|_| self.doubt.is_none()).map_or(&[][..], |site| &site.entries);
        (0..self.real.map_or(entries.len(), |real| real.locations.len())).map(move |index| {
            let entry = entries.get(index);
            let location = match self.real {
                Some(real) => Some(real.locations[index]),
                None => entry.and_then(|entry| entry.constant).map(Location::constant),
            };
            Row { role: self.layout.map(|layout| layout.role(index)), location, entry }
        })
    }
}
