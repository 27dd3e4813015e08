//! Computes cheap derived pointers again from their relocated base, instead of relocating them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::plan::Plan;
use super::{Fate, Live, Options};
use crate::analysis::Positions;
use crate::ir::*;
use crate::passes::editor::Editor;

const MAX_CHAIN: usize = 10;

/// How to compute a derived pointer from its base.
pub struct Recipe {
    /// From the pointer back to the instruction that uses the base.
    chain: SmallVec<[InstId; 2]>,
    cost: u8,
    /// Whether it is rebuilt in front of each user, rather than after each safepoint.
    at_uses: bool,
}

impl Recipe {
    /// At a safepoint that continues along `edges` edges, each of which would need a copy.
    pub fn fate(&self, edges: u8, options: &Options) -> Fate {
        match self.cost * edges {
            _ if self.at_uses => Fate::RematerializedAtUses { cost: self.cost },
            cost if u32::from(cost) < options.remat_threshold => Fate::RematerializedAfter { cost },
            cost => Fate::Relocated { cost: Some(cost) },
        }
    }
}

/// The recipes of those values that have one. Each comes with the number of safepoints it crosses.
pub fn choose(
    editor: &mut Editor,
    live_counts: impl Iterator<Item = (Value, usize)>,
    bases: &FxHashMap<Value, Value>,
    options: &Options,
) -> IndexMap<Value, Recipe> {
    let (mut recipes, mut crossings) = (IndexMap::default(), Vec::new());
    for (value, count) in live_counts {
        if let Some(recipe) = recipe(editor.view(), value, bases[&value]) {
            recipes.insert(value, recipe);
            crossings.push(count);
        }
    }
    if recipes.is_empty() || !options.remat_at_uses {
        return recipes;
    }
    let (body, positions) = (&editor.body, Positions::new(&editor.body));
    let users = users(body, &recipes);
    let mut failures = Vec::new();
    for ((recipe, users), crossings) in recipes.values_mut().zip(users).zip(crossings) {
        let (derived, is_cheap) =
            (recipe.chain[0], u32::from(recipe.cost) < options.remat_threshold);
        recipe.at_uses = is_cheap
            && !users.iter().any(|&user| body[user].is_phi())
            && !matches!(users[..], [only] if positions[only].block == positions[derived].block)
            && (crossings > users.len() || (crossings == users.len() && recipe.cost == 0));
        if let [only] = users[..]
            && is_cheap
            && editor.module.intrinsic_of(&body[only]) == Some(Intrinsic::Assume)
        {
            failures.push((only, derived, "crashes here: `llvm.assume` is the only user of"));
        } else if let Some(&pad) = users.iter().find(|&&user| recipe.at_uses && body[user].is_pad())
        {
            recipe.at_uses = false;
            failures.push((
                pad,
                derived,
                "writes invalid IR here: in front of this pad it rebuilds",
            ));
        }
    }
    for (user, derived, how) in failures {
        let how = format!("{how} the derived pointer `{}`", editor.text(Value::Inst(derived)));
        let way_around =
            "Remove this use, or give `opt` the flag `-rs4gc-remat-derived-at-uses=false`.";
        editor.opt_fails(editor.body[user].span, &how, way_around);
    }
    recipes
}

/// For each recipe, the users of its value, once for each use.
fn users(body: &Body, recipes: &IndexMap<Value, Recipe>) -> Vec<Vec<InstId>> {
    let mut users = vec![Vec::new(); recipes.len()];
    for (_, id) in body.walk() {
        for operand in body[id].uses().iter().filter(|operand| operand.value.inst().is_some()) {
            if let Some(index) = recipes.get_index_of(&operand.value) {
                users[index].push(id);
            }
        }
    }
    users
}

fn recipe(view: FunctionView, value: Value, base: Value) -> Option<Recipe> {
    if value == base || !base.is_local() {
        return None;
    }
    let module = view.module;
    let triple = module.triple.map_or("", |triple| &module.symbols[triple]);
    let addressing = u8::from(triple.starts_with("aarch64") || triple.starts_with("arm64"));
    let (mut chain, mut cost, mut root) = (SmallVec::new(), 0, value);
    while let Value::Inst(id) = root
        && chain.len() <= MAX_CHAIN
    {
        let inst = &view.body[id];
        cost += match inst.op {
            Op::GetElementPtr(_) => {
                let is_scalar_literal = |index: &Operand| module.as_int(index.value).is_some();
                addressing + if inst.operands[1..].iter().all(is_scalar_literal) { 0 } else { 2 }
            }
            Op::Cast(op) if keeps_bits(view, op, inst) => 0,
            _ => break,
        };
        chain.push(id);
        root = inst.operand(0);
    }
    let reaches_base = root == base || are_equal_phis(view.body, root, base);
    let is_usable = reaches_base && (1..=MAX_CHAIN).contains(&chain.len());
    is_usable.then_some(Recipe { chain, cost, at_uses: false })
}

fn keeps_bits(view: FunctionView, op: CastOp, cast: &Inst) -> bool {
    let Module { types, data_layout, .. } = view.module;
    let bits = |ty| data_layout.scalar_bits(types, types.scalar(ty));
    match op {
        CastOp::Bitcast => true,
        CastOp::IntToPtr | CastOp::PtrToInt => bits(cast.ty) == bits(view.type_of(cast.operand(0))),
        _ => false,
    }
}

/// Whether `base` is the twin of the phi `root`, and has turned out to have the same inputs.
fn are_equal_phis(body: &Body, root: Value, base: Value) -> bool {
    let (Some(phi), Some(twin)) = (body.definition(root), body.definition(base)) else {
        return false;
    };
    if !phi.is_phi() || twin.origin.is_none_or(|origin| origin.subject != Some(root)) {
        return false;
    }
    // As in LLVM, a value that comes in from two blocks spoils the match.
    let sources: FxHashMap<_, _> =
        phi.incoming().map(|(input, from)| (input.value, from)).collect();
    twin.incoming().all(|(input, from)| sources.get(&input.value) == Some(&from))
}

pub fn insert_copies(editor: &mut Editor, plan: &mut Plan) {
    if plan.recipes.is_empty() {
        return;
    }
    // All copies are made from the chains as they were, so users are changed only afterwards.
    let mut substitutions = Vec::new();
    for ((&value, recipe), mut users) in plan.recipes.iter().zip(users(&editor.body, &plan.recipes))
    {
        users.dedup();
        for user in users.into_iter().filter(|_| recipe.at_uses) {
            let base = plan.bases[&value];
            let copy = Value::Inst(copy_chain(editor, recipe, base, user, user));
            plan.bases.insert(copy, base);
            substitutions.push((user, value, copy));
        }
    }
    for (user, value, copy) in substitutions {
        let uses = editor.body[user].operands.iter_mut().filter(|operand| operand.value == value);
        uses.for_each(|operand| operand.value = copy);
    }
    editor.apply_order();

    let positions = Positions::new(&editor.body);
    for safepoint in &plan.safepoints {
        let is_copied = |live: &&Live| matches!(live.fate, Fate::RematerializedAfter { .. });
        for live in safepoint.live.iter().rev().filter(is_copied) {
            let recipe = &plan.recipes[&live.value];
            for anchor in editor.continuations(&positions, safepoint.call) {
                let copy = copy_chain(editor, recipe, live.base, anchor, safepoint.call);
                plan.copies.push((copy, live.value));
            }
        }
    }
    editor.apply_order();
}

/// Copies the chain in front of `anchor`, on top of `base`, and gives the copy of its last link.
fn copy_chain(
    editor: &mut Editor,
    recipe: &Recipe,
    base: Value,
    anchor: InstId,
    cause: InstId,
) -> InstId {
    let mut source = base;
    for &link in recipe.chain.iter().rev() {
        let mut copy = editor.body[link].clone();
        copy.operands[0] = source.into();
        copy.name = editor.name_after(Value::Inst(link), ".remat", ".remat");
        let copy = editor.create(copy, Reason::Rematerialized, cause, Some(Value::Inst(link)));
        if editor.body[cause].is_invoke() {
            editor.body[copy].span = editor.body[anchor].span;
        }
        editor.insert_before(anchor, copy);
        source = Value::Inst(copy);
    }
    source.inst().expect("a chain is never empty")
}
