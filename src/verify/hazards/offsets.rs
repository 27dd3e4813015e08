//! Byte offsets inside objects.

use crate::ir::{FunctionView, Inst, Op, Type, TypeId};
use crate::strategy::Strategy;

/// How many of the pointers in one type are followed.
const MAX_POINTERS: usize = 64;

pub fn size_of(view: FunctionView, ty: TypeId) -> Option<i64> {
    view.module.data_layout.size_of(&view.module.types, ty)?.stride.try_into().ok()
}

pub struct Displacement {
    pub offset: i64,
    /// The type of the struct field at which the step ends, if it ends at one.
    pub field: Option<TypeId>,
}

/// What a `getelementptr` adds, if that is constant.
pub fn constant_step(view: FunctionView, gep: &Inst) -> Option<Displacement> {
    let (module, types) = (view.module, &view.module.types);
    let Op::GetElementPtr(mut ty) = gep.op else { return None };
    let mut step = Displacement { offset: 0, field: None };
    for (position, operand) in gep.operands[1..].iter().enumerate() {
        let constant = module.constant(operand.value)?;
        let index: i64 = if constant.is_zero() { 0 } else { constant.as_int()?.try_into().ok()? };
        let added = match types[ty] {
            _ if position == 0 && index == 0 => 0,
            _ if position == 0 => index.checked_mul(size_of(view, ty)?)?,
            Type::Array { element, .. } | Type::Vector { element, .. } => {
                (ty, step.field) = (element, None);
                index.checked_mul(size_of(view, ty)?)?
            }
            _ => {
                let offset = *module.data_layout.field_offsets(types, ty)?.get(index as usize)?;
                ty = types.member(ty, index as u64)?;
                step.field = Some(ty);
                offset.try_into().ok()?
            }
        };
        step.offset = step.offset.checked_add(added)?;
    }
    Some(step)
}

/// Where the first few GC pointers stand in a value of type `ty`.
pub fn pointer_offsets(view: FunctionView, strategy: &Strategy, ty: TypeId) -> Vec<i64> {
    let (types, layout) = (&view.module.types, &view.module.data_layout);
    let (mut pending, mut found) = (vec![(ty, 0i64)], Vec::new());
    while let Some((ty, at)) = pending.pop().filter(|_| found.len() < MAX_POINTERS) {
        match &types[types.resolve(ty)] {
            _ if !strategy.holds_gc_pointer(types, ty) => {}
            Type::Struct { fields, .. } => {
                let offsets = layout.field_offsets(types, ty).unwrap_or_default();
                let members = fields.iter().zip(offsets).rev();
                pending.extend(members.map(|(&ty, offset)| (ty, at.wrapping_add(offset as i64))));
            }
            &Type::Array { len, element } => pending.extend(elements(view, element, len, at)),
            &Type::Vector { len, element, .. } => {
                pending.extend(elements(view, element, len.into(), at))
            }
            _ => found.push(at),
        }
    }
    found
}

/// The first few elements of a sequence that begins at `at`, with their offsets, last first.
fn elements(
    view: FunctionView,
    element: TypeId,
    len: u64,
    at: i64,
) -> impl Iterator<Item = (TypeId, i64)> {
    let stride = size_of(view, element).unwrap_or(0);
    let indices = (0..len.min(MAX_POINTERS as u64) as i64).rev();
    indices.map(move |index| (element, at.wrapping_add(index.wrapping_mul(stride))))
}
