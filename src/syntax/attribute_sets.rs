//! The one form of a set of attributes.

use crate::ir::{
    Attribute, AttributeSetId, Locations, Meaning, MemoryEffects, Module, Symbol, Symbols,
};

/// The set of `all`, much in LLVM's order. Of two with the same key, the later one stays.
pub fn canonical(module: &Module, mut all: Vec<Attribute>) -> AttributeSetId {
    let symbols = &module.symbols;
    let rank = |attribute: Attribute| {
        let key = &symbols[attribute.key()];
        match attribute {
            // Groups keep their order, since a later one overrides an earlier one.
            Attribute::Flag(_) if is_group(symbols, attribute) => (4, ""),
            Attribute::Flag(_) if key == "uwtable" => (2, key),
            Attribute::Flag(_) if key == "nonnull" => (0, "nozz"),
            Attribute::Flag(_) => (0, key),
            Attribute::Typed(..) => (1, key),
            Attribute::Argument(..) => (2, key),
            Attribute::String(..) => (3, key),
        }
    };
    all.sort_by_key(|&attribute| rank(attribute));
    all.dedup_by(|later, kept| {
        let is_same = later.key() == kept.key() && later.is_string() == kept.is_string();
        if is_same {
            *kept = *later;
        }
        is_same
    });
    module.intern_attributes(all)
}

/// Whether `attribute` stands for a group that has yet to be expanded.
pub fn is_group(symbols: &Symbols, attribute: Attribute) -> bool {
    matches!(attribute, Attribute::Flag(key) if symbols[key].starts_with('#'))
}

/// Turns the flags that `memory(…)` has replaced, such as a function's `readonly`, into it.
pub fn upgrade_memory_flags(symbols: &Symbols, all: &mut Vec<Attribute>) {
    let (mut reads, mut writes, mut places) = (true, true, Locations::all());
    let count = all.len();
    all.retain(|attribute| {
        let Attribute::Flag(key) = attribute else { return true };
        match &symbols[*key] {
            "readnone" => (reads, writes) = (false, false),
            "readonly" => writes = false,
            "writeonly" => reads = false,
            "argmemonly" => places &= Locations::ARGUMENTS,
            "inaccessiblememonly" => places &= Locations::INACCESSIBLE,
            "inaccessiblemem_or_argmemonly" => places -= Locations::OTHER,
            _ => return true,
        }
        false
    });
    if all.len() == count {
        return;
    }
    let access =
        ["none", "read", "write", "readwrite"][usize::from(reads) + 2 * usize::from(writes)];
    let text = match places {
        _ if places.is_empty() => "none".to_owned(),
        _ if places.is_all() || !(reads || writes) => access.to_owned(),
        Locations::ARGUMENTS => format!("argmem: {access}"),
        Locations::INACCESSIBLE => format!("inaccessiblemem: {access}"),
        _ => format!("argmem: {access}, inaccessiblemem: {access}"),
    };
    let [reads, writes] = [reads, writes].map(|may| if may { places } else { Locations::empty() });
    let meaning = Meaning::Memory(MemoryEffects { reads, writes });
    all.push(Attribute::Argument(Symbol::MEMORY, symbols.intern(&text), meaning));
}
