//! Named types: stand-ins for those that are missing, and the limit on how deep they go.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::missing;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::*;
use crate::syntax::assumptions::Assumption;
use crate::syntax::parse::{State, too_deep};
use crate::syntax::spelling::excerpt;
use crate::syntax::{Guess, MAX_NESTING, Mode};

pub fn resolve(state: &mut State, mode: Mode) {
    let mut undefined = std::mem::take(&mut state.mentions.types);
    undefined.retain(|name, _| !state.module.types.definitions.contains_key(name));
    for (&name, &span) in &undefined {
        let text = state.module.symbols[name].to_owned();
        let known = |state: &State| state.module.types.definitions.keys().copied().collect();
        missing(state, mode, Assumption::Type, ('%', &text), span, known);
    }
    if !undefined.is_empty() {
        let State { module, assumptions, .. } = state;
        let bodies = module.functions.values().map(|function| &function.body);
        for body in bodies.filter(|body| body.entry().is_some()) {
            let params = body.params.values().map(|param| (param.ty, param.span));
            for (ty, span) in params.chain(body.insts.values().map(|inst| (inst.ty, inst.span))) {
                if matches!(module.types[ty], Type::Named(name) if undefined.contains_key(&name)) {
                    assumptions.guess(Guess::MissingType, span);
                }
            }
        }
        define_stand_ins(&mut state.module, undefined.into_keys());
    }
    check_depth(state);
}

/// The members of a missing type that the code reaches into.
#[derive(Default)]
struct Outline {
    /// By their index. All that are reached with a variable or a wide index count as member 0.
    members: BTreeMap<u32, Outline>,
    is_array: bool,
}

impl Outline {
    const MOST_FIELDS: u32 = 1024;
    const DEEPEST: usize = 16;

    fn reach(&mut self, module: &Module, path: &[Value]) {
        path.iter().take(Self::DEEPEST).fold(self, |outline, &index| {
            let constant = module.constant(index).filter(|constant| constant.ty == Types::I32);
            let field = constant.and_then(|constant| u32::try_from(constant.as_int()?).ok());
            let field = field.filter(|&field| field < Self::MOST_FIELDS);
            outline.is_array |= field.is_none();
            outline.members.entry(field.unwrap_or(0)).or_default()
        });
    }

    /// A member that nothing reaches into is one word.
    fn ty(&self, types: &Types, is_outermost: bool) -> TypeId {
        let count =
            self.members.keys().next_back().map_or(u32::from(is_outermost), |last| last + 1);
        let member =
            |index| self.members.get(&index).map_or(Types::I64, |inner| inner.ty(types, false));
        let fields: Box<[_]> = (0..count).map(member).collect();
        match *fields {
            [] => Types::I64,
            [element, ..] if self.is_array && !is_outermost => {
                types.intern(Type::Array { len: count.into(), element })
            }
            _ => types.intern(Type::Struct { packed: false, fields }),
        }
    }
}

/// A type whose size or members the code needs gets a body that has them. The rest are opaque.
fn define_stand_ins(module: &mut Module, names: impl Iterator<Item = Symbol>) {
    let names: IndexMap<TypeId, Symbol> =
        names.map(|name| (module.types.intern(Type::Named(name)), name)).collect();
    let mut outlines: FxHashMap<TypeId, Outline> = FxHashMap::default();
    let mut need = |mut ty: TypeId, mut path: &[Value]| {
        while let [index, rest @ ..] = path
            && !names.contains_key(&ty)
        {
            let field = module.as_int(*index).and_then(|field| field.try_into().ok());
            let member = field.and_then(|field| module.types.member(ty, field));
            let Some(member) = member.or(module.types.member(ty, 0)) else { return };
            (ty, path) = (member, rest);
        }
        if names.contains_key(&ty) {
            outlines.entry(ty).or_default().reach(module, path);
        }
    };
    let mut need_for = |op: &Op, operands: Vec<Value>| match op {
        Op::GetElementPtr(source) => need(*source, operands.get(2..).unwrap_or_default()),
        Op::Alloca { allocated, .. } => need(*allocated, &[]),
        _ => {}
    };
    let insts = || module.functions.values().flat_map(|function| function.body.insts.values());
    insts().for_each(|inst| {
        need_for(&inst.op, inst.operands.iter().map(|operand| operand.value).collect())
    });
    let mut literals = FxHashMap::default();
    for (_, constant) in module.constants.iter() {
        match &constant.kind {
            ConstantKind::Expr(expr) => {
                need_for(&expr.op, expr.operands.iter().copied().map(Value::Const).collect());
            }
            ConstantKind::Aggregate(members) if names.contains_key(&constant.ty) => {
                let fields = members.iter().map(|&member| module.constants[member].ty);
                literals.insert(constant.ty, fields.collect());
            }
            _ => {}
        }
    }
    let of_values =
        insts().map(|inst| inst.ty).chain(module.constants.iter().map(|(_, constant)| constant.ty));
    let params = module.functions.values().flat_map(|function| function.body.params.values());
    let of_params = params.map(|param| param.ty);
    let of_members = module.types.iter().flat_map(|(ty, _)| members(&module.types, ty)).copied();
    let attributes = module.attribute_sets.iter().flat_map(|(_, set)| set.iter());
    let of_attributes = attributes
        .filter_map(|found| if let Attribute::Typed(_, ty) = found { Some(ty) } else { None });
    of_values.chain(of_params).chain(of_members).chain(of_attributes).for_each(|ty| need(ty, &[]));

    for (ty, name) in names {
        let body = match literals.remove(&ty) {
            Some(fields) => Some(module.types.intern(Type::Struct { packed: false, fields })),
            None => outlines.get(&ty).map(|outline| outline.ty(&module.types, true)),
        };
        module.types.definitions.insert(name, body);
    }
}

fn members(types: &Types, ty: TypeId) -> &[TypeId] {
    match &types[types.resolve(ty)] {
        Type::Struct { fields, .. } => fields,
        Type::Array { element, .. } | Type::Vector { element, .. } => std::slice::from_ref(element),
        _ => &[],
    }
}

/// Names can nest types without bound, or in a circle. If they do, all of them become opaque, so
/// that nothing later follows them.
fn check_depth(state: &mut State) {
    let types = &mut state.module.types;
    let names: Vec<Symbol> = types.definitions.keys().copied().collect();
    let mut depths = FxHashMap::default();
    for name in names {
        let ty = types.intern(Type::Named(name));
        let span = state.type_spans.get(&name).copied().unwrap_or_default();
        let error = match depth(types, ty, &mut depths) {
            Some(depth) if depth <= MAX_NESTING => continue,
            Some(_) => too_deep(span),
            None => {
                let name = excerpt(&state.module.symbols[name]);
                let message = format!("`%{name}` would be endless: a struct in it holds itself");
                Diagnostic::error(Code::Syntax, span, message).help("hold a `ptr` in its place")
            }
        };
        state.errors.push(error);
        types.definitions.values_mut().for_each(|body| *body = None);
        return;
    }
}

/// `None` if the type is endless. `depths` has `None` for the types that are being measured.
fn depth(
    types: &Types,
    root: TypeId,
    depths: &mut FxHashMap<TypeId, Option<usize>>,
) -> Option<usize> {
    let mut stack = vec![(root, members(types, root).iter())];
    depths.entry(root).or_default();
    while let Some((ty, rest)) = stack.last_mut() {
        match rest.next() {
            Some(&member) => match depths.get(&member) {
                Some(None) => return None,
                Some(Some(_)) => {}
                None => {
                    depths.insert(member, None);
                    stack.push((member, members(types, member).iter()));
                }
            },
            None => {
                let deepest = members(types, *ty).iter().filter_map(|member| depths[member]).max();
                depths.insert(*ty, Some(deepest.map_or(0, |depth| depth + 1)));
                stack.pop();
            }
        }
    }
    depths[&root]
}
