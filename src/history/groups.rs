//! What `#7` means in a dump of one function.
//!
//! LLVM numbers the groups anew for each dump, and such a dump does not define them. So a call takes
//! the attributes that calls of the same callee have in the dump of the module.

use rustc_hash::FxHashMap;

use super::listing::{Listing, group_of, header};
use crate::ir::IndexSet;
use crate::syntax::lexer::{Kind, tokens};

/// For each callee, the groups of its calls in the order in which they first appear.
pub type CallGroups = FxHashMap<String, IndexSet<String>>;

pub fn of_calls<'a>(functions: impl IntoIterator<Item = &'a str>) -> CallGroups {
    let mut found = CallGroups::default();
    for line in functions.into_iter().flat_map(str::lines).filter(|line| line.starts_with(' ')) {
        if let Some(group) = group_of(line) {
            found.entry(callee(line).into()).or_default().insert(group.into());
        }
    }
    found
}

/// Empty for an indirect call.
fn callee(line: &str) -> &str {
    let mut globals = tokens(line).filter(|token| token.kind == Kind::Global);
    globals.find(|token| line[token.end as usize..].starts_with('(')).map_or("", |it| it.text(line))
}

/// LLVM prints them last. Passes infer the others, but leave these alone.
fn string_attributes(all: &str) -> &str {
    if all.starts_with('"') { all } else { all.find(" \"").map_or("", |at| &all[at + 1..]) }
}

pub struct Translator<'a> {
    module: &'a Listing,
    function: &'a str,
    /// The same function in the dump of the module.
    older: &'a str,
    own: CallGroups,
    of_older: CallGroups,
}

impl<'a> Translator<'a> {
    pub fn new(module: &'a Listing, name: &str, function: &'a str) -> Self {
        let older = module.get(name).unwrap_or_default();
        Translator {
            module,
            function,
            older,
            own: of_calls([function]),
            of_older: of_calls([older]),
        }
    }

    /// A comment above the function has all but the strings.
    pub fn of_function(&self) -> String {
        let comment =
            self.function.lines().next().and_then(|it| it.strip_prefix("; Function Attrs:"));
        let older = group_of(header(self.older)).and_then(|group| self.module.attributes(group));
        let strings = string_attributes(older.unwrap_or_default());
        format!("{} {strings}", comment.unwrap_or_default()).trim().into()
    }

    /// `None` if it cannot be told. `everywhere` has the calls of the whole module.
    pub fn of_call(&self, line: &str, group: &str, everywhere: &CallGroups) -> Option<&'a str> {
        // Without a dump of the module, nothing is known.
        self.module.source.as_ref()?;
        let callee = callee(line);
        let own = self.own.get(callee)?;
        if let Some(older) = self.of_older.get(callee).filter(|older| older.len() == own.len()) {
            return self.module.attributes(&older[own.get_index_of(group)?]);
        }
        // A pass has added attributes, or inlined a call.
        let groups = everywhere.get(callee).into_iter().flatten();
        let strings =
            groups.filter_map(|group| self.module.attributes(group)).map(string_attributes);
        match Vec::from_iter(IndexSet::from_iter(strings.filter(|it| !it.is_empty())))[..] {
            [] => Some(""),
            [only] if own.len() == 1 => Some(only),
            _ => None,
        }
    }
}
