//! Byte offsets inside objects.

use std::ops::Range;

use crate::ir::{FunctionView, Inst, Op, Operand, Type, TypeId};
use crate::strategy::Strategy;

/// How many of the pointers in one type are followed.
const MAX_POINTERS: usize = 64;

pub fn size_of(view: FunctionView, ty: TypeId) -> Option<i64> {
    view.module.data_layout.size_of(&view.module.types, ty)?.stride.try_into().ok()
}

/// What a `getelementptr` adds.
pub struct Displacement {
    pub offset: i64,
    /// For each index that is not constant: its stride, and the length of its array if it has one.
    pub variable: Vec<(i64, Option<i64>)>,
    /// The type of the struct field at which the step ends, if it ends at one.
    pub field: Option<TypeId>,
}

pub fn displacement(view: FunctionView, gep: &Inst) -> Option<Displacement> {
    let (module, types) = (view.module, &view.module.types);
    let Op::GetElementPtr(mut ty) = gep.op else { return None };
    let mut step = Displacement { offset: 0, variable: Vec::new(), field: None };
    for (position, &Operand { value, .. }) in gep.operands[1..].iter().enumerate() {
        let index = if module.is_zero(value) { Some(0) } else { module.as_int(value) };
        let index = index.map(i64::try_from).transpose().ok()?;
        let (element, len) = match types[ty] {
            _ if position == 0 && index == Some(0) => continue,
            _ if position == 0 => (ty, None),
            Type::Array { element, len } => (element, len.try_into().ok()),
            Type::Vector { element, len, .. } => (element, Some(len.into())),
            _ => {
                let (offset, field) = member(view, ty, &[index?.try_into().ok()?])?;
                (ty, step.field, step.offset) =
                    (field, Some(field), step.offset.checked_add(offset)?);
                continue;
            }
        };
        (ty, step.field) = (element, None);
        let stride = size_of(view, ty)?;
        match index {
            Some(index) => step.offset = step.offset.checked_add(index.checked_mul(stride)?)?,
            None => step.variable.push((stride, len)),
        }
    }
    Some(step)
}

pub fn constant_step(view: FunctionView, gep: &Inst) -> Option<i64> {
    displacement(view, gep).filter(|step| step.variable.is_empty()).map(|step| step.offset)
}

/// The offset and the type of the member at `path`.
pub fn member(view: FunctionView, whole: TypeId, path: &[u32]) -> Option<(i64, TypeId)> {
    let (types, layout) = (&view.module.types, &view.module.data_layout);
    path.iter().try_fold((0i64, whole), |(at, ty), &index| {
        let member = types.member(ty, index.into())?;
        let offset = match types[ty] {
            Type::Array { .. } => size_of(view, member)?.checked_mul(index.into())?,
            _ => (*layout.field_offsets(types, ty)?.get(index as usize)?).try_into().ok()?,
        };
        Some((at.checked_add(offset)?, member))
    })
}

/// The bytes of the outermost array in a value of type `ty` that holds `offset`.
pub fn array_around(view: FunctionView, mut ty: TypeId, offset: i64) -> Option<Range<i64>> {
    let (types, mut start) = (&view.module.types, 0i64);
    while !matches!(types[ty], Type::Array { .. }) {
        let fields = view.module.data_layout.field_offsets(types, ty)?;
        let index =
            fields.iter().rposition(|&field| start.saturating_add(field as i64) <= offset)?;
        (ty, start) = (types.member(ty, index as u64)?, start + fields[index] as i64);
    }
    Some(start..start.checked_add(size_of(view, ty)?)?).filter(|bytes| bytes.contains(&offset))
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
