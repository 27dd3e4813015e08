//! The record that the IR fixes for each call that gets one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::describe::Layout;
use crate::analysis::{Cfg, Stripping, strip_casts, strip_one};
use crate::ir::*;
use crate::source::Span;
use crate::strategy::Strategy;
use crate::syntax::{convention_number, unescape, value_text};

/// The id of a plain call with a `"deopt"` bundle.
const DEOPT_CALL_ID: u64 = 0xABCD_EF0F;
/// What `llc` records for `undef` and `poison`.
const UNDEFINED: i64 = 0xFEFE_FEFE;
/// `llc` computes a pointer again after the call if no index of its `getelementptr` is larger.
const MAX_FOLDED_INDEX: i128 = 20;

pub struct Predicted {
    /// As a symbol table has it.
    pub name: String,
    pub sites: Vec<Site>,
}

/// A call that gets a record.
pub struct Site {
    pub inst: InstId,
    /// In the whole text.
    pub span: Span,
    pub callee: String,
    pub id: u64,
    /// `None` for `llvm.experimental.stackmap` and `patchpoint`, whose locations have no roles.
    pub layout: Option<Layout>,
    pub entries: Vec<Entry>,
    /// The pointers in `"gc-live"` that no location stands for.
    pub unrecorded: Vec<String>,
    pub is_reachable: bool,
    /// Our rewrite chose the order of its pairs, and `opt` may choose another that a map does not betray.
    pub has_own_order: bool,
}

/// One location, so far as the IR fixes it.
#[derive(Clone, Default)]
pub struct Entry {
    /// `None` for the three constants that open a record.
    pub value: Option<Value>,
    pub name: Option<String>,
    pub constant: Option<i64>,
    /// The relocate that puts its pair there.
    pub relocate: Option<InstId>,
    /// It is a derived pointer whose pair code generation is known to drop at times.
    pub may_fold: bool,
}

/// `view` is well-formed, and as `llc` gets it. `name` says what a value is called.
pub fn predict(
    view: FunctionView,
    strategy: &Strategy,
    name: &dyn Fn(Value) -> String,
) -> Predicted {
    let (cfg, tokens) = (Cfg::new(view.body), Tokens::default());
    let mut relocates = FxHashMap::<_, Vec<_>>::default();
    let mut is_passed = vec![false; view.body.insts.len()];
    for (position, (block, id)) in view.body.walk().enumerate() {
        let inst = &view.body[id];
        is_passed[id.index()] = true;
        if let Some(relocation) = tokens.relocation(view, inst).filter(|_| cfg.is_reachable(block))
        {
            // LLVM takes the users of a token last first, but those written above it in order.
            let token = inst.operand(Relocate::TOKEN).inst().unwrap_or(id);
            let rank = if is_passed[token.index()] { -(position as i64) } else { position as i64 };
            let order = (token != relocation.statepoint, rank);
            relocates.entry(relocation.statepoint).or_default().push((order, id, relocation));
        }
    }
    let predictor = Predictor { view, strategy, name };
    let site = |(block, id): (BlockId, InstId)| {
        let mut own = relocates.remove(&id).unwrap_or_default();
        own.sort_unstable_by_key(|&(order, ..)| order);
        let own = Vec::from_iter(own.into_iter().map(|(_, id, relocation)| (id, relocation)));
        Some(Site { is_reachable: cfg.is_reachable(block), ..predictor.site(id, &own)? })
    };
    let is_emitted = !view.function.has_linkage(view.module, &["available_externally"]);
    let name = unescape(view.name().trim_matches('"'));
    Predicted {
        name: String::from_utf8_lossy(name.strip_prefix(b"\x01").unwrap_or(&name)).into(),
        sites: view.body.walk().filter(|_| is_emitted).filter_map(site).collect(),
    }
}

struct Predictor<'a> {
    view: FunctionView<'a>,
    strategy: &'a Strategy,
    name: &'a dyn Fn(Value) -> String,
}

impl Predictor<'_> {
    fn site(&self, id: InstId, relocates: &[(InstId, Relocation)]) -> Option<Site> {
        let (module, inst) = (self.view.module, &self.view.body[id]);
        let call = inst.call()?;
        let int = |position: usize| module.as_int(inst.args().get(position)?.value);
        let is_named = |stem| module.callee_name(inst).starts_with(stem);
        let statepoint = Statepoint::of(module, inst);
        let listed = |from: usize| inst.args().iter().skip(from).map(|it| self.entry(it.value));
        let with_roles = |flags| {
            let (layout, entries) = self.statepoint(inst, statepoint.is_some(), flags, relocates);
            (Some(layout), entries)
        };
        let (record_id, (layout, entries)) = match module.intrinsic_of(inst) {
            Some(Intrinsic::Statepoint) => {
                (int(Statepoint::ID)? as u64, with_roles(int(Statepoint::FLAGS)?))
            }
            _ if is_named("llvm.experimental.stackmap") => {
                (int(0)? as u64, (None, listed(2).collect()))
            }
            _ if is_named("llvm.experimental.patchpoint") => {
                let has_any_registers =
                    call.convention.is_some_and(|it| &module.symbols[it] == "anyregcc");
                let result = (has_any_registers && inst.ty != Types::VOID)
                    .then(|| self.entry(Value::Inst(id)));
                let passed = if has_any_registers { 0 } else { usize::try_from(int(3)?).ok()? };
                (int(0)? as u64, (None, result.into_iter().chain(listed(4 + passed)).collect()))
            }
            None | Some(Intrinsic::Deoptimize) if inst.bundle(Symbol::DEOPT).is_some() => {
                let key = module.symbols.intern("statepoint-id");
                let asked = module.attribute_sets[call.attributes.function].string(key).flatten();
                (
                    asked.and_then(|it| module.symbols[it].parse().ok()).unwrap_or(DEOPT_CALL_ID),
                    with_roles(0),
                )
            }
            _ => return None,
        };
        let recorded = FxHashSet::from_iter(entries.iter().filter_map(|entry| entry.value));
        let live = inst.bundle(Symbol::GC_LIVE).unwrap_or_default().iter().map(|it| it.value);
        let unrecorded = live.filter(|value| value.is_local() && !recorded.contains(value));
        Some(Site {
            unrecorded: unrecorded.map(self.name).collect(),
            inst: id,
            span: self.view.function.place(inst.span),
            callee: (self.name)(statepoint.map_or(inst.callee(), Statepoint::target)?.value),
            id: record_id,
            has_own_order: inst.reason() == Some(Reason::Statepoint)
                && self.view.body.layout.len() > 1
                && layout.is_some_and(|layout| can_swap_pairs(layout, &entries)),
            layout,
            entries,
            is_reachable: true,
        })
    }

    fn statepoint(
        &self,
        inst: &Inst,
        has_roots: bool,
        flags: i128,
        relocates: &[(InstId, Relocation)],
    ) -> (Layout, Vec<Entry>) {
        let (view, module) = (self.view, self.view.module);
        let values = |tag| inst.bundle(tag).unwrap_or_default().iter().map(|it| it.value);
        let convention = inst.call().and_then(|call| call.convention).map(|it| &module.symbols[it]);
        let deopt = values(Symbol::DEOPT).len();
        let constant = |constant| Entry { constant, ..Entry::default() };
        let mut entries = vec![
            constant(convention.map_or(Some(0), convention_number).map(i64::from)),
            constant(Some(flags as i64)),
            constant(Some(deopt as i64)),
        ];
        entries.extend(values(Symbol::DEOPT).map(|value| self.entry(value)));

        let is_root = |&value: &Value| {
            has_roots && self.strategy.is_gc_type(&module.types, view.type_of(value))
        };
        let relocated =
            relocates.iter().map(|(id, it)| (Some(*id), it.base.value, it.derived.value));
        let in_deopt = values(Symbol::DEOPT).filter(is_root).map(|value| (None, value, value));
        let mut all_derived = FxHashSet::default();
        let pairs =
            Vec::from_iter(relocated.chain(in_deopt).filter(|pair| all_derived.insert(pair.2)));
        let mut addresses = FxHashSet::default();
        for &(relocate, base, derived) in &pairs {
            let is_copy = strip_one(view, derived, Stripping::Everything)
                .is_some_and(|source| all_derived.contains(&source) || !addresses.insert(source));
            let may_fold =
                is_copy || (all_derived.contains(&base) && self.is_small_step(base, derived));
            entries.extend([
                Entry { relocate, ..self.entry(base) },
                Entry { relocate, may_fold, ..self.entry(derived) },
            ]);
        }

        let first_block = view.body.entry().map_or(&[][..], |entry| &view.body[entry].insts);
        let is_fixed_slot = |&value: &Value| {
            strip_casts(view, value, Stripping::Everything).inst().is_some_and(|id| {
                let inst = &view.body[id];
                matches!(inst.op, Op::Alloca { .. })
                    && inst.operands.iter().all(|count| module.as_int(count.value).is_some())
                    && first_block.contains(&id)
            })
        };
        entries
            .extend(values(Symbol::GC_LIVE).filter(is_fixed_slot).map(|value| self.entry(value)));
        (Layout { deopt, pairs: pairs.len() }, entries)
    }

    fn is_small_step(&self, base: Value, derived: Value) -> bool {
        let is_small = |index: &Operand| {
            self.view
                .module
                .as_int(index.value)
                .is_some_and(|it| (0..=MAX_FOLDED_INDEX).contains(&it))
        };
        self.view.body.definition(derived).is_some_and(|inst| {
            matches!(inst.op, Op::GetElementPtr(_))
                && inst.operand(0) == base
                && inst.operands[1..].iter().all(is_small)
        })
    }

    fn entry(&self, value: Value) -> Entry {
        let name = match value {
            _ if self.view.module.as_int(value).is_some() => None,
            Value::Const(_) => Some(value_text(self.view, value)),
            _ => Some((self.name)(value)),
        };
        let constant = value.constant().and_then(|id| bits_of(self.view.module, id));
        Entry { value: Some(value), name, constant, ..Entry::default() }
    }
}

/// Whether another order of the pairs would give a record that looks the same. A deopt value shows
/// where its pair is, and of two pairs, a derived pointer shows which is its base.
fn can_swap_pairs(layout: Layout, entries: &[Entry]) -> bool {
    let (fixed, roots) = entries.split_at(layout.first_root());
    let in_deopt = FxHashSet::from_iter(fixed.iter().map(|entry| entry.value));
    let pairs = roots.as_chunks().0[..layout.pairs].iter();
    match Vec::from_iter(pairs.filter(|[_, derived]| !in_deopt.contains(&derived.value)))[..] {
        [] | [_] => false,
        [[first_base, first], [second_base, second]] => {
            first_base.value != second.value && second_base.value != first.value
        }
        _ => true,
    }
}

/// What a record holds for a constant, unless it is one that gets spilled.
fn bits_of(module: &Module, id: ConstId) -> Option<i64> {
    let Constant { ty, kind } = &module.constants[id];
    module.data_layout.scalar_bits(&module.types, *ty).filter(|&bits| bits <= 64)?;
    match kind {
        ConstantKind::Int(value) => Some(*value as i64),
        ConstantKind::Zero => Some(0),
        ConstantKind::Undef | ConstantKind::Poison => Some(UNDEFINED),
        ConstantKind::Expr(cast) if cast.op == Op::Cast(CastOp::IntToPtr) => {
            let number = &module.constants[cast.operands[0]];
            number
                .as_int()
                .filter(|_| {
                    number.ty == Types::I64
                        && module.data_layout.scalar_bits(&module.types, *ty) == Some(64)
                })
                .map(|it| it as i64)
        }
        ConstantKind::Float(text) => {
            let text = &module.symbols[*text];
            let number = match text.strip_prefix("0x") {
                Some(digits) => f64::from_bits(u64::from_str_radix(digits, 16).ok()?),
                None => text.parse().ok()?,
            };
            match module.types[*ty] {
                Type::Float(FloatKind::Double) => Some(number.to_bits() as i64),
                Type::Float(FloatKind::Float) if !number.is_nan() => {
                    Some((number as f32).to_bits().into())
                }
                _ => None,
            }
        }
        _ => None,
    }
}
