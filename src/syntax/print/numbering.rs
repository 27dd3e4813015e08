//! The numbers that hold across a printed module.

use rustc_hash::FxHashMap;

use crate::ir::{AttributeSet, AttributeSetId, ConstId, IndexMap, MetadataId, Module, Symbol};

/// What is settled before anything is printed.
pub struct Spelling {
    /// Unnamed globals must count up in the order in which they are printed.
    pub globals: FxHashMap<Symbol, usize>,
    /// Constants that are printed in the place of others.
    pub substitutes: FxHashMap<ConstId, ConstId>,
}

impl Spelling {
    pub fn new(module: &Module, substitutes: FxHashMap<ConstId, ConstId>) -> Spelling {
        let variables = module.variables.values().map(|variable| variable.name);
        let names = variables.chain(module.functions.values().map(|function| function.name));
        let is_number =
            |name: &Symbol| module.symbols[*name].starts_with(|first: char| first.is_ascii_digit());
        Spelling { globals: names.filter(is_number).zip(0..).collect(), substitutes }
    }
}

/// What gets its number only when its text takes its place in the output.
#[derive(Clone, Copy)]
pub enum Numbered {
    Group(AttributeSetId),
    Node(MetadataId),
}

pub struct Numbering {
    /// Attribute groups in order, and whether each was printed.
    pub groups: IndexMap<AttributeSetId, bool>,
    /// Nodes that were attached inline. They are numbered on from the module's own.
    pub nodes: IndexMap<MetadataId, u32>,
}

impl Numbering {
    pub fn new(module: &Module) -> Numbering {
        let sets = module.functions.values().map(|function| function.attributes.function);
        let groups = sets.filter(|&set| set != AttributeSet::EMPTY).map(|set| (set, false));
        Numbering { groups: groups.collect(), nodes: IndexMap::default() }
    }

    pub fn number(&mut self, module: &Module, numbered: Numbered) -> u32 {
        match numbered {
            Numbered::Group(set) => self.groups.insert_full(set, true).0 as u32,
            Numbered::Node(node) => self.node(module, node),
        }
    }

    fn node(&mut self, module: &Module, node: MetadataId) -> u32 {
        let first =
            self.nodes.last().map_or(module.metadata_nodes.len() as u32, |(_, last)| last + 1);
        let free = || (first..).find(|number| !module.metadata_nodes.contains_key(number));
        let entry = self.nodes.entry(node);
        *entry.or_insert_with(|| free().expect("there are more numbers than nodes"))
    }
}
