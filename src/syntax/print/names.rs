//! What each local is called on the way out: names made unique, and the rest numbered.

use rustc_hash::FxHashSet;

use crate::ir::{DenseId, FunctionView, LocalName, Symbol, Types, Value};

#[derive(Clone, Copy)]
pub enum Name {
    Plain(LocalName),
    /// A later holder of a name, with the number that sets it apart.
    Suffixed(Symbol, u32),
}

pub struct Names {
    values: Vec<Name>,
    blocks: Vec<Name>,
    param_count: usize,
}

impl Names {
    pub fn new(view: FunctionView) -> Names {
        let body = view.body;
        let unnamed = |count| vec![Name::Plain(LocalName::Anonymous); count];
        let (values, blocks) = (unnamed(body.local_count()), unnamed(body.blocks.len()));
        let mut names = Names { values, blocks, param_count: body.params.len() };
        names.number(view);
        names.make_unique(view);
        names
    }

    pub fn of(&self, value: Value) -> Name {
        match value {
            Value::Param(id) => self.values[id.index()],
            Value::Inst(id) => self.values[self.param_count + id.index()],
            Value::Block(id) => self.blocks[id.index()],
            Value::Const(_) => Name::Plain(LocalName::Anonymous),
        }
    }

    fn set(&mut self, value: Value, name: Name) {
        match value {
            Value::Param(id) => self.values[id.index()] = name,
            Value::Inst(id) => self.values[self.param_count + id.index()] = name,
            Value::Block(id) => self.blocks[id.index()] = name,
            Value::Const(_) => {}
        }
    }

    /// Gives all that is in the layout its name or else a number. The rest stays anonymous.
    fn number(&mut self, FunctionView { body, .. }: FunctionView) {
        let mut next = 0;
        let mut give = |value, name: LocalName| {
            let name = name.symbol().map_or(LocalName::Numbered(next), LocalName::Named);
            next += u32::from(name.symbol().is_none());
            self.set(value, Name::Plain(name));
        };
        for (id, param) in body.params.iter() {
            give(Value::Param(id), param.name);
        }
        for &block in &body.layout {
            give(Value::Block(block), body[block].name);
            for &id in body[block].insts.iter().filter(|&&id| body[id].ty != Types::VOID) {
                give(Value::Inst(id), body[id].name);
            }
        }
    }

    /// The first holder of a name in arena order keeps it, even if it has left the layout.
    fn make_unique(&mut self, FunctionView { module, body, .. }: FunctionView) {
        let params = body.params.iter().map(|(id, param)| (Value::Param(id), param.name));
        let blocks = body.blocks.iter().map(|(id, block)| (Value::Block(id), block.name));
        let insts = body.insts.iter().map(|(id, inst)| (Value::Inst(id), inst.name));
        let mut held = FxHashSet::default();
        let later: Vec<(Value, Symbol)> = (params.chain(blocks).chain(insts))
            .filter_map(|(value, name)| Some((value, name.symbol()?)))
            .filter(|&(_, name)| !held.insert(name))
            .collect();
        if later.is_empty() {
            return;
        }
        let keys = held.iter().map(|&name| Key::of(&module.symbols[name]));
        let mut taken: FxHashSet<Key> = keys.filter(|key| key.has_digits()).collect();
        let mut counter = 0;
        for (value, name) in later {
            if matches!(self.of(value), Name::Plain(LocalName::Anonymous)) {
                continue;
            }
            let key = Key::of(&module.symbols[name]);
            counter += 1;
            while taken.contains(&key.followed_by(counter)) {
                counter += 1;
            }
            // `x1` with 2 is what `x` with 12 would be. Other names cannot come up again.
            if key.has_digits() {
                taken.insert(key.followed_by(counter));
            }
            self.set(value, Name::Suffixed(name, counter));
        }
    }
}

/// A name cut before its last digits, so that one with a suffix is found without building it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key<'a> {
    stem: &'a str,
    /// The digits with a 1 in front. Where this wraps, a free name may seem taken, which is safe.
    digits: u64,
}

impl Key<'_> {
    fn of(name: &str) -> Key<'_> {
        let name = name.strip_suffix('"').unwrap_or(name);
        let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
        let append =
            |digits: u64, digit: u8| digits.wrapping_mul(10).wrapping_add((digit - b'0').into());
        Key { stem, digits: name[stem.len()..].bytes().fold(1, append) }
    }

    fn has_digits(self) -> bool {
        self.digits != 1
    }

    fn followed_by(self, number: u32) -> Self {
        let shifted = self.digits.wrapping_mul(10u64.pow(number.ilog10() + 1));
        Key { digits: shifted.wrapping_add(number.into()), ..self }
    }
}
