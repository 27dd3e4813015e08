//! Bases and offsets as values: `gc.get.pointer.base`, `.offset`, and the arguments of atomic copies.

use rustc_hash::FxHashMap;

use super::bases::Bases;
use crate::ir::*;
use crate::passes::editor::Editor;

pub fn expand_queries(editor: &mut Editor, bases: &mut Bases, queries: &[InstId]) {
    if queries.is_empty() {
        return;
    }
    let mut readers = readers(&editor.body, queries);
    for &query in queries {
        let pointer = editor.body[query].operand(0);
        let mut base = bases.find(editor, pointer);
        bases.warn_if_foreign(editor, base);
        let ty = editor.type_of(pointer);
        if editor.type_of(base) != ty && !bases.strategy().is_gc_type(&editor.module.types, ty) {
            base = pointer;
        }
        let name = editor.body[query].name;
        let kind = editor.module.intrinsic_of(&editor.body[query]);
        let mut builder = Builder { editor, cause: query, insts: Vec::new() };
        let is_offset = kind == Some(Intrinsic::PointerOffset);
        let answer = if is_offset { builder.offset(pointer, base, ".int") } else { base };
        let answer = builder.fit_result(answer);
        for inst in builder.insts {
            editor.insert_before(query, inst);
        }
        if let Value::Inst(id) = answer
            && editor.body[id].name.symbol().is_none()
            && name.symbol().is_some()
        {
            editor.body[id].name = name;
            editor.body[query].name = LocalName::Anonymous;
        }
        // A later query may look through these, so they cannot wait for the queued edits.
        for (reader, at) in readers.remove(&Value::Inst(query)).unwrap_or_default() {
            editor.body[reader].operands[at].value = answer;
        }
        editor.replace(query, answer);
    }
    editor.apply();
}

/// For each query, the instructions that read it, and at which operand.
fn readers(body: &Body, queries: &[InstId]) -> FxHashMap<Value, Vec<(InstId, usize)>> {
    let mut readers: FxHashMap<_, _> =
        queries.iter().map(|&id| (Value::Inst(id), Vec::new())).collect();
    for (_, id) in body.walk() {
        for (at, operand) in body[id].operands.iter().enumerate() {
            readers.entry(operand.value).and_modify(|list| list.push((id, at)));
        }
    }
    readers
}

/// Makes instructions for `cause`, and leaves it to the caller to place them.
pub struct Builder<'e, 'a> {
    pub editor: &'e mut Editor<'a>,
    pub cause: InstId,
    pub insts: Vec<InstId>,
}

impl Builder<'_, '_> {
    /// The distance from `base` to `pointer`, as wide as a pointer. An empty suffix gives no names.
    pub fn offset(&mut self, pointer: Value, base: Value, suffix: &str) -> Value {
        let module = self.editor.module;
        let ty = self.editor.type_of(pointer);
        let bits =
            module.data_layout.pointer_bits(module.types.address_space(ty).unwrap_or_default());
        let integer = module.types.intern(Type::Int(bits));
        let [from, to] = [base, pointer].map(|value| {
            let address = self.cast(CastOp::PtrToInt, value, integer);
            if let Value::Inst(id) = address
                && !suffix.is_empty()
            {
                self.editor.body[id].name = self.editor.name_after(value, suffix, "");
            }
            address
        });
        if !pointer.is_local() {
            return to;
        }
        self.add(Inst::new(Op::Binary(BinaryOp::Sub), integer, [to, from]))
    }

    /// Converts an answer to the type that the query was declared with.
    fn fit_result(&mut self, answer: Value) -> Value {
        let (from, to) = (self.editor.type_of(answer), self.editor.body[self.cause].ty);
        let types = &self.editor.module.types;
        let op = match (types.int_width(from), types.int_width(to)) {
            _ if from == to => return answer,
            (Some(from), Some(to)) if from < to => CastOp::SExt,
            (Some(_), Some(_)) => CastOp::Trunc,
            _ => return self.cast(CastOp::AddrSpaceCast, answer, to),
        };
        self.editor.opt_fails(
            self.editor.body[self.cause].span,
            "writes invalid IR here: the offset is as wide as a pointer, and this result is not",
            "Call `gc.get.pointer.base` instead, and subtract the two addresses yourself.",
        );
        self.add(Inst::new(Op::Cast(op), to, [answer]))
    }

    fn cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Value {
        let module = self.editor.module;
        match value {
            Value::Const(id) if op == CastOp::PtrToInt && module.constants[id].is_zero() => {
                module.intern_int(ty, 0)
            }
            Value::Const(id) => {
                let (op, flags) = (Op::Cast(op), Flags::empty());
                let expr = ConstantExpr { op, flags, operands: [id].into(), in_range: None };
                module.intern_constant(ty, ConstantKind::Expr(expr.into()))
            }
            _ => self.add(Inst::new(Op::Cast(op), ty, [value])),
        }
    }

    fn add(&mut self, mut inst: Inst) -> Value {
        inst.metadata = self.editor.location_of(self.cause);
        let id = self.editor.create(inst, Reason::Offset, self.cause, None);
        self.insts.push(id);
        Value::Inst(id)
    }
}
