//! The values of constants, and the first contents of globals.

use super::evaluate::absolute;
use super::memory::Object;
use super::*;
use crate::ir::*;
use crate::syntax::unescape;

/// Aliases may name each other without bound, and even in a circle.
const MAX_ALIAS_DEPTH: u32 = 16;

/// The bits of the address of a block.
pub(super) fn block_address(name: LocalName) -> u128 {
    match name {
        LocalName::Named(symbol) => 2 * symbol.index() as u128 + 2,
        LocalName::Numbered(number) => 2 * u128::from(number) + 1,
        LocalName::Anonymous => 0,
    }
}

impl<'a> Machine<'a> {
    pub(super) fn constant(&mut self, id: ConstId) -> Flow<Datum> {
        if let Some(known) = self.constants.get(&id) {
            return Ok(known.clone());
        }
        let datum = self.compute_constant(&self.module.constants[id])?;
        self.spend(datum.len() * Self::COST_OF_WORD);
        self.constants.insert(id, datum.clone());
        Ok(datum)
    }

    /// Recurses only as deep as constants nest, which reading limits.
    fn compute_constant(&mut self, constant: &'a Constant) -> Flow<Datum> {
        let zeros: Datum = self.parts(constant.ty)?.iter().map(|part| part.zero).collect();
        let each = |make: &dyn Fn(Word) -> Word| zeros.iter().map(|&zero| make(zero)).collect();
        Ok(match &constant.kind {
            ConstantKind::Zero | ConstantKind::Metadata(_) => zeros,
            ConstantKind::Undef | ConstantKind::Poison => each(&Word::undefined),
            ConstantKind::Int(value) => each(&|zero| zero.with(*value as u128)),
            ConstantKind::Float(text) => {
                let Some(value) = parse_float(&self.module.symbols[*text]) else {
                    return not_modelled(format!("the number `{}`", &self.module.symbols[*text]));
                };
                arithmetic::float(zeros[0])?;
                each(&|zero| zero.with_float(value))
            }
            ConstantKind::Aggregate(members) => {
                let members = members.iter().map(|&member| self.constant(member));
                members.collect::<Flow<Vec<_>>>()?.into_iter().flatten().collect()
            }
            ConstantKind::Splat(lane) => Datum::from_elem(self.constant(*lane)?[0], zeros.len()),
            ConstantKind::Bytes(text) => self.bytes(*text).collect(),
            ConstantKind::Global(name) => {
                return self.global_address(self.module.linked(*name), zeros[0]);
            }
            ConstantKind::BlockAddress { block, .. } => {
                each(&|zero| zero.with(block_address(*block)))
            }
            ConstantKind::Expr(expr) => {
                let operands: Vec<_> =
                    expr.operands.iter().map(|&id| Operand::from(Value::Const(id))).collect();
                let datum = self.evaluate(&expr.op, constant.ty, &operands)?;
                // No collector moves what a constant points at.
                let is_address = expr.op == Op::Cast(CastOp::IntToPtr);
                if is_address { datum.into_iter().map(absolute).collect() } else { datum }
            }
            ConstantKind::BigInt(_) => return not_modelled("an integer this large"),
            ConstantKind::InlineAsm(_) => return not_modelled("inline assembly"),
            ConstantKind::Wrapped { keyword, .. } => {
                return not_modelled(format!("`{}`", &self.module.symbols[*keyword]));
            }
        })
    }

    fn variable(&self, name: Symbol) -> Option<&'a Variable> {
        match self.module.globals.get(&name)? {
            Global::Variable(id) => Some(&self.module.variables[*id]),
            Global::Function(_) => None,
        }
    }

    fn global_address(&mut self, name: Symbol, like: Word) -> Flow<Datum> {
        let alias = self.variable(name).filter(|variable| variable.kind == VariableKind::Alias);
        match alias.and_then(|alias| alias.value) {
            None => Ok([like.pointing_at(ObjectId::Global(name), 0)].into()),
            Some(_) if self.alias_depth == MAX_ALIAS_DEPTH => {
                not_modelled("a chain of aliases this long")
            }
            Some(aliasee) => {
                self.alias_depth += 1;
                let address = self.constant(aliasee);
                self.alias_depth -= 1;
                address
            }
        }
    }

    /// Globals are filled in when they are first read or written, so a large module costs nothing.
    pub(super) fn initialize_global(&mut self, name: Symbol) -> Flow<()> {
        let (object, module) = (ObjectId::Global(name), self.module);
        let (types, layout) = (&module.types, &module.data_layout);
        let initial = self.variable(name).and_then(|variable| variable.value);
        let empty = Object { zeroed: initial.is_some(), ..Object::default() };
        self.memory.objects.insert(object, empty);
        let mut pending = Vec::from_iter(initial.map(|id| (id, 0i64)));
        while let Some((id, start)) = pending.pop() {
            let Constant { ty, kind } = &module.constants[id];
            match (kind, &types[types.resolve(*ty)]) {
                (ConstantKind::Zero | ConstantKind::Undef | ConstantKind::Poison, _) => {}
                (ConstantKind::Bytes(text), _) => {
                    for (at, byte) in (start..).zip(self.bytes(*text)) {
                        self.write_word(object, at, byte);
                    }
                }
                (ConstantKind::Aggregate(members), Type::Array { element, .. }) => {
                    let stride = self.size_of(*element)?;
                    let places = (0..).map(|index| start + index * stride);
                    pending.extend(members.iter().copied().zip(places));
                }
                (ConstantKind::Aggregate(members), Type::Struct { .. }) => {
                    self.size_of(*ty)?;
                    let offsets = layout.field_offsets(types, *ty).into_iter().flatten();
                    let places = offsets.map(|at| start + at as i64);
                    pending.extend(members.iter().copied().zip(places));
                }
                _ => {
                    for (part, word) in self.parts(*ty)?.iter().zip(self.constant(id)?) {
                        self.write_word(object, start + part.offset, word);
                    }
                }
            }
        }
        Ok(())
    }

    /// The stride of a part of a global. The bound keeps sums of offsets from overflowing.
    fn size_of(&self, ty: TypeId) -> Flow<i64> {
        let size = self.module.data_layout.size_of(&self.module.types, ty);
        let stride = size.and_then(|size| u32::try_from(size.stride).ok());
        stride.map_or_else(|| not_modelled("a global of more than 4 GiB"), |it| Ok(it.into()))
    }

    /// The bytes of `c"…"`.
    fn bytes(&self, text: Symbol) -> impl Iterator<Item = Word> + use<> {
        let bytes = unescape(&self.module.symbols[text]).into_iter();
        bytes.map(|byte| Word::zero(Types::I8, 8).with(byte.into()))
    }
}

/// A `float` too is written as the bits of a `double`.
fn parse_float(text: &str) -> Option<f64> {
    match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok().map(f64::from_bits),
        None => text.parse().ok(),
    }
}
