//! The data layout: how big things are, and where their parts lie.

use super::targets::implied_layout;
use super::{Type, TypeId, Types};

/// Named structs may nest without bound, and even hold themselves.
const MAX_DEPTH: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Rule {
    /// `p`, `i`, `f`, `v` or `a`.
    kind: char,
    /// The address space of a pointer, else the width.
    key: u32,
    bits: u32,
    align: u64,
}

#[derive(Clone, Debug)]
pub struct DataLayout {
    /// As written. Empty if the module has none.
    pub text: String,
    pub big_endian: bool,
    pub program_space: u32,
    pub alloca_space: u32,
    pub global_space: u32,
    /// Later rules override earlier ones.
    rules: Vec<Rule>,
}

/// Sizes in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// What a load or a store touches.
    pub stored: u64,
    /// The distance between elements of an array.
    pub stride: u64,
    pub align: u64,
}

impl Default for DataLayout {
    fn default() -> Self {
        let rule = |kind, key, bits, align| Rule { kind, key, bits, align };
        let integers = [(1, 1), (8, 1), (16, 2), (32, 4), (64, 4)];
        let mut rules = integers.map(|(bits, align)| rule('i', bits, bits, align)).to_vec();
        rules.push(rule('p', 0, 64, 8));
        DataLayout {
            text: String::new(),
            big_endian: false,
            program_space: 0,
            alloca_space: 0,
            global_space: 0,
            rules,
        }
    }
}

impl DataLayout {
    /// Reads the parts that bear on sizes. The error is the part that makes no sense.
    pub fn parse(text: &str) -> Result<DataLayout, &str> {
        let mut layout = DataLayout { text: text.to_owned(), ..DataLayout::default() };
        for part in text.split('-').filter(|_| !text.is_empty()) {
            layout.apply(part).ok_or(part)?;
        }
        Ok(layout)
    }

    /// Without a layout of its own, a module has the one that its target implies.
    pub fn assume_target(&mut self, triple: &str) {
        if self.text.is_empty() {
            let implied = implied_layout(triple);
            let layout = DataLayout::parse(&implied).expect("the targets' layouts are valid");
            *self = DataLayout { text: String::new(), ..layout };
        }
    }

    /// The address space that `addrspace("name")` stands for.
    pub fn named_space(&self, name: &str) -> Option<u32> {
        match name {
            "A" => Some(self.alloca_space),
            "G" => Some(self.global_space),
            "P" => Some(self.program_space),
            _ => self.text.split('-').find_map(|part| {
                let (space, rest) = part.split_once('(')?;
                let space = space.trim_start_matches(char::is_alphabetic).parse().unwrap_or(0);
                (rest.split_once(')')?.0 == name).then_some(space)
            }),
        }
    }

    fn apply(&mut self, part: &str) -> Option<()> {
        let kind = part.chars().next()?;
        let fields = part[kind.len_utf8()..].trim_start_matches(['u', 'e']);
        let mut numbers = fields.split(':').map(|field| match field.split('(').next()? {
            "" => Some(0),
            number => number.parse::<u32>().ok(),
        });
        match kind {
            'e' | 'E' => self.big_endian = kind == 'E',
            'P' => self.program_space = numbers.next()??,
            'A' => self.alloca_space = numbers.next()??,
            'G' => self.global_space = numbers.next()??,
            'p' | 'i' | 'f' | 'v' | 'a' => {
                let key = numbers.next()??;
                let bits =
                    if kind == 'p' { numbers.next()?.filter(|&bits| bits > 0)? } else { key };
                let align = u64::from(numbers.next()?? / 8).max(1);
                self.rules.push(Rule { kind, key, bits, align });
            }
            'm' | 'n' | 's' | 'S' | 'F' => {}
            _ => return None,
        }
        Some(())
    }

    fn rule(&self, kind: char, key: u32) -> Option<Rule> {
        self.rules.iter().rfind(|rule| rule.kind == kind && rule.key == key).copied()
    }

    fn pointer(&self, space: u32) -> Rule {
        self.rule('p', space).or(self.rule('p', 0)).expect("the defaults cover address space 0")
    }

    pub fn pointer_bits(&self, space: u32) -> u32 {
        self.pointer(space).bits
    }

    /// The width of an integer, a float or a pointer.
    pub fn scalar_bits(&self, types: &Types, ty: TypeId) -> Option<u32> {
        match types[ty] {
            Type::Int(bits) => Some(bits),
            Type::Float(kind) => Some(kind.bits()),
            Type::Ptr(space) => Some(self.pointer_bits(space)),
            _ => None,
        }
    }

    /// `None` for a type without a fixed size.
    pub fn size_of(&self, types: &Types, ty: TypeId) -> Option<Size> {
        Measurer::new(self, types).size(ty, 0)
    }

    /// Where each field of a struct begins.
    pub fn field_offsets(&self, types: &Types, ty: TypeId) -> Option<Vec<u64>> {
        let Type::Struct { packed, fields } = &types[types.resolve(ty)] else { return None };
        Some(Measurer::new(self, types).place_fields(fields, *packed, 0)?.0)
    }

    /// That of the narrowest rule that is wide enough, else that of the widest.
    fn int_align(&self, bits: u32) -> u64 {
        let widths = || self.rules.iter().filter(|rule| rule.kind == 'i').map(|rule| rule.key);
        let width = widths().filter(|&width| width >= bits).min().or(widths().max());
        width.and_then(|width| self.rule('i', width)).map_or(1, |rule| rule.align)
    }
}

/// Remembers sizes, since nested named structs can otherwise take exponential time.
struct Measurer<'a> {
    layout: &'a DataLayout,
    types: &'a Types,
    known: rustc_hash::FxHashMap<TypeId, Size>,
}

impl<'a> Measurer<'a> {
    fn new(layout: &'a DataLayout, types: &'a Types) -> Self {
        Measurer { layout, types, known: Default::default() }
    }

    fn size(&mut self, ty: TypeId, depth: u32) -> Option<Size> {
        let Measurer { layout, types, .. } = *self;
        if let Some(&size) = self.known.get(&ty) {
            return Some(size);
        }
        let natural = |kind, bits: u64| {
            let rule = u32::try_from(bits).ok().and_then(|bits| layout.rule(kind, bits));
            (bits.div_ceil(8), rule.map_or(bits.div_ceil(8).next_power_of_two(), |rule| rule.align))
        };
        let (stored, align) = match &types[types.resolve(ty)] {
            _ if depth > MAX_DEPTH => return None,
            Type::Int(bits) => (u64::from(bits.div_ceil(8)), layout.int_align(*bits)),
            Type::Float(kind) => natural('f', kind.bits().into()),
            Type::Ptr(space) => {
                let rule = layout.pointer(*space);
                (rule.bits.div_ceil(8).into(), rule.align)
            }
            Type::Vector { len, scalable: false, element } => {
                natural('v', u64::from(*len) * u64::from(layout.scalar_bits(types, *element)?))
            }
            Type::Array { len, element } => {
                let element = self.size(*element, depth + 1)?;
                (element.stride.checked_mul(*len)?, element.align)
            }
            Type::Struct { packed, fields } => {
                let (_, size) = self.place_fields(fields, *packed, depth)?;
                self.known.insert(ty, size);
                return Some(size);
            }
            _ => return None,
        };
        Some(Size { stored, stride: stored.checked_next_multiple_of(align)?, align })
    }

    fn place_fields(
        &mut self,
        fields: &[TypeId],
        packed: bool,
        depth: u32,
    ) -> Option<(Vec<u64>, Size)> {
        let (mut offsets, mut end, mut align) = (Vec::new(), 0u64, 1);
        for &field in fields {
            let size = self.size(field, depth + 1)?;
            let field_align = if packed { 1 } else { size.align };
            let start = end.checked_next_multiple_of(field_align)?;
            offsets.push(start);
            end = start.checked_add(size.stride)?;
            align = align.max(field_align);
        }
        let stride = end.checked_next_multiple_of(align)?;
        Some((offsets, Size { stored: stride, stride, align }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_follow_the_alignment_rules() {
        let types = Types::default();
        let narrow = types.intern(Type::Ptr(3));
        let fields = [Types::I8, Types::I64, narrow].into();
        let record = types.intern(Type::Struct { packed: false, fields });
        let offsets = |text| DataLayout::parse(text).unwrap().field_offsets(&types, record);
        assert_eq!(offsets(""), Some(vec![0, 4, 16]));
        assert_eq!(offsets("e-i64:64-p3:32:32-ni:1"), Some(vec![0, 8, 16]));
        assert_eq!(offsets("p3:16:16"), Some(vec![0, 4, 12]));
        assert_eq!(DataLayout::parse("e-p:x").unwrap_err(), "p:x");
    }

    #[test]
    fn a_triple_implies_a_layout() {
        let types = Types::default();
        let wide = types.intern(Type::Int(128));
        let fields = [Types::PTR, Types::I8, Types::I64, Types::I8, wide].into();
        let record = types.intern(Type::Struct { packed: false, fields });
        for (triple, offsets, is_big_endian) in [
            ("x86_64-unknown-linux-gnu", [0, 8, 16, 24, 32], false),
            ("x86_64-unknown-linux-gnux32", [0, 4, 8, 16, 32], false),
            ("i686-unknown-linux-gnu", [0, 4, 8, 16, 32], false),
            ("aarch64_be-unknown-linux-gnu", [0, 8, 16, 24, 32], true),
            ("thumbv7m-none-eabi", [0, 4, 8, 16, 24], false),
            ("armv7-apple-ios", [0, 4, 8, 16, 20], false),
            ("powerpc64le-unknown-linux-gnu", [0, 8, 16, 24, 32], false),
            ("s390x-ibm-linux", [0, 8, 16, 24, 32], true),
            ("toy", [0, 8, 12, 20, 24], false),
        ] {
            let mut layout = DataLayout::default();
            layout.assume_target(triple);
            assert_eq!(layout.field_offsets(&types, record).unwrap(), offsets, "{triple}");
            assert_eq!(layout.big_endian, is_big_endian, "{triple}");
        }
        let mut own = DataLayout::parse("p:16:16").unwrap();
        own.assume_target("x86_64");
        assert_eq!(own.pointer_bits(0), 16);
    }
}
