//! Constants.

use super::writer::Writer;
use crate::ir::{ConstId, Constant, ConstantExpr, ConstantKind, Op, Type, TypeId, Types};

impl Writer<'_> {
    pub fn typed_constant(&mut self, id: ConstId) -> &mut Self {
        self.ty(self.module.constants[id].ty).push(" ").constant(id)
    }

    pub fn constant(&mut self, id: ConstId) -> &mut Self {
        let id = *self.spelling.and_then(|it| it.substitutes.get(&id)).unwrap_or(&id);
        let Constant { ty, kind } = &self.module.constants[id];
        match kind {
            ConstantKind::Int(value) if *ty == Types::I1 => {
                self.push(if *value == 0 { "false" } else { "true" })
            }
            ConstantKind::Int(value) => match i64::try_from(*value) {
                Ok(short) => self.number(short),
                Err(_) => self.number(*value),
            },
            ConstantKind::BigInt(text) | ConstantKind::Float(text) => self.symbol(*text),
            ConstantKind::Zero => self.push(match self.module.types[*ty] {
                Type::Ptr(_) => "null",
                Type::Token => "none",
                _ => "zeroinitializer",
            }),
            ConstantKind::Undef => self.push("undef"),
            ConstantKind::Poison => self.push("poison"),
            ConstantKind::Aggregate(members) => self.aggregate(*ty, members),
            ConstantKind::Splat(lane) => self.push("splat (").typed_constant(*lane).push(")"),
            ConstantKind::Bytes(text) => self.push("c").quoted(*text),
            ConstantKind::Global(name) => self.global(*name),
            ConstantKind::Expr(expression) => self.expression(*ty, expression),
            ConstantKind::BlockAddress { function, block } => {
                self.push("blockaddress(").global(*function);
                self.push(", %").local_name(*block).push(")")
            }
            ConstantKind::Wrapped { keyword, operands } => match **operands {
                [function] => self.symbol(*keyword).push(" ").constant(function),
                _ => self.symbol(*keyword).push(" (").typed_constants(operands).push(")"),
            },
            ConstantKind::InlineAsm(text) => self.push("asm ").symbol(*text),
            ConstantKind::Metadata(node) => self.metadata(*node, None),
        }
    }

    fn typed_constants(&mut self, all: &[ConstId]) -> &mut Self {
        self.commas(all.iter().copied(), Self::typed_constant)
    }

    fn aggregate(&mut self, ty: TypeId, members: &[ConstId]) -> &mut Self {
        match self.module.types[self.module.types.resolve(ty)] {
            Type::Array { .. } => self.push("[").typed_constants(members).push("]"),
            Type::Vector { .. } => self.push("<").typed_constants(members).push(">"),
            Type::Struct { packed, .. } => self.braces(packed, members, Self::typed_constant),
            _ => self.braces(false, members, Self::typed_constant),
        }
    }

    fn expression(&mut self, ty: TypeId, expression: &ConstantExpr) -> &mut Self {
        self.opcode(&expression.op, expression.flags);
        if let Some(bounds) = expression.in_range {
            self.push(" inrange").symbol(bounds);
        }
        self.push(" (");
        if let Op::GetElementPtr(source) = expression.op {
            self.ty(source).push(", ");
        }
        self.typed_constants(&expression.operands);
        if let Op::Cast(_) = expression.op {
            self.push(" to ").ty(ty);
        }
        self.push(")")
    }
}
