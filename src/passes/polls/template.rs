//! The body of the poll function, made ready to be copied into one caller.

use crate::analysis::Cfg;
use crate::ir::*;
use crate::passes::editor::Editor;
use crate::passes::rewrite::{declare, remove_dead_code};
use crate::source::Span;

pub struct Template {
    pub body: Body,
    /// The stack slots of a fixed size, which move to the caller's entry. No block holds them.
    pub slots: Vec<InstId>,
}

impl Template {
    /// What the copies will call is declared in `caller`.
    pub fn new(caller: &mut Editor, poll: FunctionView) -> Template {
        let mut editor = Editor::new(poll.module, poll.id, poll.body.clone());
        remove_dead_code(&mut editor);
        merge_blocks(&mut editor);
        adjust_calls(&mut editor, caller.view().function);
        let slots = take_slots(&mut editor);
        keep_the_stack(&mut editor, caller, &slots);
        Template { body: editor.body, slots }
    }

    pub fn returns(&self) -> Vec<BlockId> {
        returns(&self.body)
    }
}

fn returns(body: &Body) -> Vec<BlockId> {
    let returning = body.walk().filter(|&(_, id)| body[id].op == Op::Ret);
    returning.map(|(block, _)| block).collect()
}

/// A block that only one jump leads to joins the block of that jump.
fn merge_blocks(editor: &mut Editor) {
    let cfg = Cfg::new(&editor.body);
    let mut homes: Vec<_> = editor.body.blocks.iter().map(|(id, _)| id).collect();
    for &block in cfg.reverse_postorder() {
        let &[from] = cfg.predecessors(block) else { continue };
        for phi in editor.body.phis(block).to_vec() {
            editor.replace(phi, editor.body[phi].operand(0));
        }
        let (home, body) = (homes[from.index()], &mut editor.body);
        let is_jump = |end: InstId| body[end].op == Op::Br && body[end].operands.len() == 1;
        if body.terminator(home).is_some_and(is_jump) {
            let insts = std::mem::take(&mut body[block].insts);
            body[home].insts.pop();
            body[home].insts.extend(insts);
            homes[block.index()] = home;
        }
    }
    editor.body.layout.retain(|block| homes[block.index()] == *block);
    let phis = editor.body.insts.values_mut().filter(|inst| inst.is_phi());
    for input in phis.flat_map(|phi| &mut phi.operands) {
        input.value = input.value.block().map_or(input.value, |it| Value::Block(homes[it.index()]));
    }
    editor.apply();
}

/// A call is no longer the last act of its function, and takes on what both functions promise.
fn adjust_calls(editor: &mut Editor, caller: &Function) {
    let module = editor.module;
    let poll = &module.functions[editor.id];
    for (_, id) in editor.body.walk().collect::<Vec<_>>() {
        let inst = &editor.body[id];
        let Some(call) = inst.call() else { continue };
        let may_unwind = call.kind == CallKind::Call
            && !editor.call_has(id, "nounwind")
            && module.intrinsic_of(inst).is_none_or(|it| it.effects().1 == Region::Anything);
        let own = &module.attribute_sets[call.attributes.function];
        let inherited = [(poll, "nounwind", may_unwind), (caller, "strictfp", true)];
        let inherited = inherited.into_iter().filter_map(|(function, keyword, applies)| {
            let key =
                module.symbols.get(keyword).filter(|&key| applies && !own.has_keyword(key))?;
            module.attribute_sets[function.attributes.function].keyword(key)
        });
        let attributes = module.intern_attributes(inherited.chain(own.iter()));
        let call = editor.body[id].call_mut().expect("it is a call");
        call.attributes.function = attributes;
        call.tail = call.tail.filter(|&tail| tail == Tail::NoTail);
        // A fix for a copy belongs in the poll function.
        let inst = &mut editor.body[id];
        let end = Span { start: inst.args_end, end: inst.args_end };
        inst.args_end = caller.refer_to(poll, end).start;
    }
}

/// Takes the slots of a fixed size out of the entry block, and gives those that are used.
fn take_slots(editor: &mut Editor) -> Vec<InstId> {
    let (counts, body) = (editor.use_counts(), &mut editor.body);
    let entry = body.layout[0];
    let is_fixed = |&id: &InstId| {
        matches!(body[id].op, Op::Alloca { .. })
            && !body[id].flags.contains(Flags::INALLOCA)
            && body[id].operands.iter().all(|count| count.value.constant().is_some())
    };
    let (mut slots, rest): (Vec<_>, _) = body[entry].insts.iter().copied().partition(is_fixed);
    body[entry].insts = rest;
    slots.retain(|slot| counts[slot.index()] > 0);
    slots
}

/// Marks when `slots` are in use, and frees on return what any other `alloca` took.
fn keep_the_stack(editor: &mut Editor, caller: &mut Editor, slots: &[InstId]) {
    let (module, body) = (editor.module, &editor.body);
    let insts = || body.walk().map(|(_, id)| &body[id]);
    let markers = insts().filter(|inst| module.intrinsic_of(inst) == Some(Intrinsic::Lifetime));
    let marked: IndexSet<_> = markers.filter_map(|it| it.args().last()?.value.inst()).collect();
    let unmarked =
        |&&slot: &&InstId| !marked.contains(&slot) && !body[slot].flags.contains(Flags::SWIFTERROR);
    let slots: Vec<_> = slots.iter().filter(unmarked).map(|&it| (it, body[it].ty)).collect();
    let grows = insts().find(|inst| matches!(inst.op, Op::Alloca { .. })).map(|inst| inst.ty);
    let first = body[body.layout[0]].insts[0];
    let ends: Vec<_> = returns(body).into_iter().filter_map(|it| body.terminator(it)).collect();

    let mut call = |before, stem: &str, pointer, argument: Option<InstId>| {
        let ty = match argument {
            Some(_) => module.types.function(Types::VOID, &[pointer], false),
            None => module.types.function(pointer, &[], false),
        };
        let name = module.symbols.intern(&format!("llvm.{stem}.{}", module.mangle(pointer)));
        let callee = declare(caller, name, ty, Attributes::default());
        let op = Op::Call(Call::plain(ty, argument.iter().len()).into());
        let result = if argument.is_some() { Types::VOID } else { pointer };
        let mut inst = Inst::new(op, result, argument.map(Value::Inst).into_iter().chain([callee]));
        inst.name = if argument.is_some() { inst.name } else { editor.named("savedstack") };
        let id = editor.body.insts.alloc(inst);
        editor.insert_before(before, id);
        id
    };
    let saved = grows.map(|pointer| (call(first, "stacksave", pointer, None), pointer));
    for &(slot, pointer) in &slots {
        call(first, "lifetime.start", pointer, Some(slot));
    }
    for end in ends {
        for &(slot, pointer) in &slots {
            call(end, "lifetime.end", pointer, Some(slot));
        }
        if let Some((saved, pointer)) = saved {
            call(end, "stackrestore", pointer, Some(saved));
        }
    }
    editor.apply();
}
