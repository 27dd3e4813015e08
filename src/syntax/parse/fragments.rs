//! What is made up for a function of which only a part was pasted.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bodies::body;
use super::constants::zero;
use super::functions::add_definition;
use super::input::Done;
use super::orphans;
use super::state::{Reader, State};
use crate::ir::{
    Access, Block, BlockId, Body, Constant, ConstantKind, DenseId, Function, IndexMap, IndexSet,
    Inst, InstId, Intrinsic, LocalName, Module, Op, Param, Tokens, TypeId, Types, Value,
};
use crate::source::Span;
use crate::syntax::Guess;
use crate::syntax::assumptions::{Assumption, Assumptions};
use crate::syntax::lexer::is_name_byte;

/// Instructions without a function, from the brace that was put in front of them.
pub fn loose_instructions(reader: &mut Reader) -> Done {
    reader.seek(reader.token.end);
    let (start, span) = (reader.token, reader.input().span());
    let State { module, locals, assumptions, strategy, strategies, .. } = &mut reader.state;
    let strategy = *strategy.get_or_insert_with(|| {
        let defined = strategies.iter().find_map(|(_, it)| it.split_whitespace().next());
        let defined = defined.filter(|name| name.bytes().all(is_name_byte));
        module.symbols.intern(defined.unwrap_or("statepoint-example"))
    });
    locals.reset();
    locals.is_partial = true;
    assumptions.record(Assumption::Wrapped, span);
    let ty = module.types.function(Types::VOID, &[], false);
    let mut function = Function::new(module, module.symbols.intern("snippet"), ty);
    function.gc = Some((strategy, Span::default()));
    let result = body(reader, &mut function);
    function.unreadable = result.is_err();
    function.span = if result.is_ok() { reader.since(start) } else { span };
    function.name_span = Span { start: function.span.start, end: function.span.start };
    add_definition(&mut reader.state, function);
    result
}

/// `%name = ...` gives a value of which nothing is known, as a load does.
pub fn unknown_value(state: &mut State, name: LocalName, span: Span) -> InstId {
    let State { module, locals, .. } = state;
    let address = module.intern_constant(Types::PTR, ConstantKind::Poison);
    let load = Inst { name, span, ..Inst::new(Op::Load(Access::default()), Types::I8, [address]) };
    let id = locals.body.insts.alloc(load);
    locals.elided.insert(name, id);
    id
}

/// Lines that are left out after a statepoint may hold its relocates. So an undefined pointer that
/// is first used after them comes from there, if that serves all its uses, and is no stale argument.
pub fn define_in_gaps(state: &mut State, forward: &[(LocalName, TypeId, Span)]) {
    let (module, locals) = (&state.module, &state.locals);
    let body = &locals.body;
    let gaps_before = |offset| locals.gaps.partition_point(|&gap| gap <= offset);
    // For each name in `forward`, its first use, or `None` if it must be an argument.
    let mut homes: IndexMap<_, Option<(BlockId, InstId, Span)>> = IndexMap::default();
    let mut gaps_at_statepoint = None;
    for (block, id) in body.walk() {
        let (inst, gaps) = (&body[id], gaps_before(body[id].span.start));
        let may_be_home = !inst.is_phi() && gaps_at_statepoint.is_some_and(|then| then < gaps);
        for operand in &inst.operands {
            let Value::Param(param) = operand.value else { continue };
            let Some(index) = param.index().checked_sub(body.params.len()) else { continue };
            let (name, ty, span) = forward[index];
            let home = homes.entry((name, ty)).or_insert(may_be_home.then_some((block, id, span)));
            home.take_if(|&mut (first, ..)| {
                Some(first) != body.entry() && (first != block || inst.is_phi())
            });
        }
        let intrinsic = inst.callee().and_then(|callee| module.intrinsic_named(callee.value));
        if intrinsic == Some(Intrinsic::Statepoint) {
            gaps_at_statepoint = Some(gaps);
        }
    }
    let mut before: FxHashMap<InstId, Vec<InstId>> = FxHashMap::default();
    for ((name, ty), home) in homes {
        let Some((_, user, span)) = home else { continue };
        let is_known =
            state.locals.defined.contains_key(&name) || state.locals.elided.contains_key(&name);
        if !is_known && state.module.types.is_pointer(ty) {
            before.entry(user).or_default().push(unknown_value(state, name, span));
        }
    }
    for block in state.locals.body.blocks.values_mut().filter(|_| !before.is_empty()) {
        let with_new = |id| before.get(&id).into_iter().flatten().copied().chain([id]);
        block.insts = block.insts.iter().copied().flat_map(with_new).collect();
    }
}

/// Something to stand for the value or block `name`, whose definition was left out.
pub fn supply(state: &mut State, name: LocalName, ty: TypeId, span: Span) -> Value {
    let State { module, locals, assumptions, .. } = state;
    let body = &mut locals.body;
    let (assumption, value) = if ty == Types::LABEL {
        let block = body.blocks.alloc(Block { name, span, insts: Vec::new() });
        body.layout.push(block);
        (Assumption::Block, Value::Block(block))
    } else if ty == Types::TOKEN {
        assumptions.guess(Guess::MissingStatepoint, span);
        // No function takes a token, and no load gives one.
        (Assumption::Token, module.intern_constant(ty, ConstantKind::Poison))
    } else if let Some(&id) = locals.elided.get(&name) {
        body[id].ty = ty;
        (Assumption::Unknown, Value::Inst(id))
    } else {
        (Assumption::Argument, Value::Param(body.params.alloc(Param { ty, name, span })))
    };
    assumptions.record(assumption, span);
    value
}

/// Makes a well-formed function of the blocks that were read.
pub fn complete(state: &mut State, function: &mut Function) {
    let State { module, locals, mentions, assumptions, .. } = state;
    let result = locals.result.get().copied().unwrap_or(Types::VOID);
    let written = module.types.signature(function.ty).map_or(0, |found| found.params.len());
    let params: Vec<_> = function.body.params.values().map(|param| param.ty).collect();
    let variadic = module.types.signature(function.ty).is_some_and(|found| found.variadic);
    function.ty = module.types.function(result, &params, variadic);
    locals.is_oddly_numbered = true;

    let body = &mut function.body;
    let is_unknown: FxHashSet<_> = locals.elided.values().copied().collect();
    for block in body.blocks.values_mut().filter(|_| !is_unknown.is_empty()) {
        // What was left out among the phis was a phi, but what stands for it is none.
        let is_at_head = |&&id: &&InstId| body.insts[id].is_phi() || is_unknown.contains(&id);
        let head = block.insts.iter().take_while(is_at_head).count();
        block.insts[..head].sort_by_cached_key(|id| u32::from(is_unknown.contains(id)));
    }
    let missing = body.layout.iter().copied().filter(|&it| body[it].insts.is_empty()).collect();
    orphans::supply_phi_inputs(module, body);
    add_landing_pads(body);
    remove_stray_pads(module, body, assumptions);
    end_open_blocks(module, body, result);
    define_in_missing_blocks(module, body, &missing, written);
    choose_entry(body);
    orphans::adopt(module, body, !function.name_span.is_empty());
    let has_pads = body.insts.values().any(|inst| inst.is_pad() || inst.op == Op::Resume);
    if has_pads && function.personality.is_none() {
        let kind = ConstantKind::Global(module.symbols.intern("personality"));
        let personality = module.constants.intern(Constant { ty: Types::PTR, kind });
        mentions.globals.entry(personality).or_default();
        function.personality = Some(personality);
    }
}

/// An undefined value that only ever comes to a phi from a `missing` block is defined there. As an
/// argument, it would be stale after any statepoint on the way. The first arguments were `written`.
fn define_in_missing_blocks(
    module: &Module,
    body: &mut Body,
    missing: &FxHashSet<BlockId>,
    written: usize,
) {
    let (mut inputs, mut used_elsewhere) = (Vec::new(), FxHashSet::default());
    for (id, inst) in body.insts.iter() {
        for (index, operand) in inst.operands.iter().enumerate() {
            let Value::Param(param) = operand.value else { continue };
            let from = inst.is_phi().then(|| inst.operand(index + 1).block()).flatten();
            match from.filter(|from| missing.contains(from) && param.index() >= written) {
                Some(from) => inputs.push((id, index, param, from)),
                None => _ = used_elsewhere.insert(param),
            }
        }
    }
    let address = module.intern_constant(Types::PTR, ConstantKind::Poison);
    for (phi, index, param, from) in inputs {
        let Param { ty, span, .. } = body.params[param];
        if !used_elsewhere.contains(&param) && module.types.address_space(ty).is_some() {
            let load = Inst { span, ..Inst::new(Op::Load(Access::default()), ty, [address]) };
            let (load, end) = (body.insts.alloc(load), body[from].insts.len() - 1);
            body[from].insts.insert(end, load);
            body[phi].operands[index].value = Value::Inst(load);
        }
    }
}

fn append(body: &mut Body, block: BlockId, op: Op, ty: TypeId, operands: Vec<Value>) {
    let beside = body[block].insts.last().map_or(body[block].span, |&last| body[last].span);
    let id = body.insts.alloc(Inst { span: beside, ..Inst::new(op, ty, operands) });
    body[block].insts.push(id);
}

fn add_landing_pads(body: &mut Body) {
    for inst in body.insts.values_mut().filter(|inst| inst.operands.is_empty()) {
        // A pad has its `cleanup` on a second line, which an excerpt may lack.
        if let Op::LandingPad { cleanup } = &mut inst.op {
            *cleanup = true;
        }
    }
    let written = body.insts.values().find(|inst| matches!(inst.op, Op::LandingPad { .. }));
    let ty = written.map_or(Types::TOKEN, |pad| pad.ty);
    let invokes = body.insts.values().filter(|inst| inst.is_invoke());
    let targets: Vec<_> = invokes.filter_map(|invoke| invoke.successors().next_back()).collect();
    for block in targets {
        if body[block].insts.is_empty() {
            append(body, block, Op::LandingPad { cleanup: true }, ty, Vec::new());
        }
    }
}

/// A landing pad whose invoke was left out gives a value of which nothing is known.
fn remove_stray_pads(module: &Module, body: &mut Body, assumptions: &mut Assumptions) {
    let tokens = Tokens::default();
    let is_stray = |(id, inst): &(InstId, &Inst)| {
        matches!(inst.op, Op::LandingPad { .. })
            && tokens.call_behind(body, Value::Inst(*id)).is_none()
    };
    let stray: FxHashMap<_, _> =
        body.insts.iter().filter(is_stray).map(|(id, inst)| (id, inst.ty)).collect();
    for block in body.blocks.values_mut() {
        block.insts.retain(|id| !stray.contains_key(id));
    }
    for operand in body.insts.values_mut().flat_map(|inst| &mut inst.operands) {
        if let Some(&ty) = operand.value.inst().and_then(|id| stray.get(&id)) {
            if ty == Types::TOKEN {
                assumptions.guess(Guess::MissingStatepoint, operand.span);
            }
            operand.value = module.intern_constant(ty, ConstantKind::Poison);
        }
    }
}

/// A block without an end goes to each block whose phis name it, and to the next one if nothing
/// else does. If there is no such block, it returns.
fn end_open_blocks(module: &Module, body: &mut Body, result: TypeId) {
    let mut claims: FxHashMap<BlockId, IndexSet<BlockId>> = FxHashMap::default();
    for (block, id) in body.walk().filter(|&(_, id)| body[id].is_phi()) {
        for (_, from) in body[id].incoming() {
            claims.entry(from).or_default().insert(block);
        }
    }
    let layout = body.layout.clone();
    let reached: FxHashSet<_> = layout.iter().flat_map(|&block| body.successors(block)).collect();
    let is_orphan = |body: &Body, block: BlockId| {
        let first = body[block].insts.first().map(|&first| &body[first]);
        !reached.contains(&block)
            && first
                .map_or(!claims.contains_key(&block), |first| !first.is_phi() && !first.is_pad())
    };
    for (index, &block) in layout.iter().enumerate() {
        if body.terminator(block).is_some() {
            continue;
        }
        let next = layout.get(index + 1).copied().filter(|&next| is_orphan(body, next));
        let claimed = claims.get(&block).into_iter().flatten().copied();
        let targets: Vec<_> = claimed.chain(next).collect();
        if targets.is_empty() {
            let value = (result != Types::VOID)
                .then(|| module.intern_constant(result, zero(&module.types, result)));
            append(body, block, Op::Ret, Types::VOID, Vec::from_iter(value));
        } else {
            branch(module, body, block, &targets);
        }
    }
}

/// Ends `block` with a branch to any of `targets`, of which there is at least one.
pub fn branch(module: &Module, body: &mut Body, block: BlockId, targets: &[BlockId]) {
    let (first, others) = (Value::Block(targets[0]), &targets[1..]);
    if others.is_empty() {
        return append(body, block, Op::Br, Types::VOID, vec![first]);
    }
    let mut operands = vec![module.intern_constant(Types::I32, ConstantKind::Undef), first];
    for (case, &target) in (1..).zip(others) {
        operands.extend([module.intern_int(Types::I32, case), Value::Block(target)]);
    }
    append(body, block, Op::Switch, Types::VOID, operands);
}

/// The first block cannot be the entry if anything leads to it.
fn choose_entry(body: &mut Body) {
    let Some(first) = body.entry() else { return };
    let reached: FxHashSet<_> =
        body.layout.iter().flat_map(|&block| body.successors(block)).collect();
    let is_pad = body.first_non_phi(first).is_some_and(|id| body[id].is_pad());
    if !reached.contains(&first) && !is_pad {
        return;
    }
    let leads_in =
        |block: &BlockId| !reached.contains(block) && body.successors(*block).any(|to| to == first);
    let entry = match body.layout.iter().position(leads_in) {
        Some(index) => body.layout.remove(index),
        None => {
            let entry = body.blocks.alloc(Block { span: body[first].span, ..Block::default() });
            let (op, targets) = if is_pad {
                (Op::Unreachable, vec![])
            } else {
                (Op::Br, vec![Value::Block(first)])
            };
            append(body, entry, op, Types::VOID, targets);
            entry
        }
    };
    body.layout.insert(0, entry);
}
