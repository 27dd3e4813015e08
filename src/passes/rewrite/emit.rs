//! Replaces each call by its statepoint, followed by its result and its relocates.

use std::sync::Arc;

use super::declarations::{self, Declarations};
use super::plan::Plan;
use super::{Live, wrap};
use crate::analysis::Positions;
use crate::ir::*;
use crate::passes::editor::Editor;

pub fn statepoints(editor: &mut Editor, plan: &mut Plan) {
    if plan.safepoints.iter().any(|safepoint| !safepoint.live.is_empty()) {
        // LLVM leaves this scaffolding behind, and people ask what it is.
        declarations::runtime(editor, "__tmp_use", &[], true);
    }
    let mut emitter = Emitter {
        positions: Positions::new(&editor.body),
        use_counts: editor.use_counts(),
        rows: vec![Row::default(); editor.body.local_count()],
        indices: Vec::new(),
        copies: Vec::new(),
        declarations: Declarations::default(),
        editor,
    };
    // These go in last, since the relocates of an earlier statepoint may share their anchor.
    let mut statepoints = Vec::new();
    for at in 0..plan.safepoints.len() {
        let call = plan.safepoints[at].call;
        let live: Vec<_> = plan.safepoints[at].relocated().copied().collect();
        let values = live.iter().map(|live| live.value);
        let insts = wrap::statepoint(emitter.editor, &mut emitter.declarations, plan, call, values);
        let token = *insts.last().expect("the statepoint comes last");
        statepoints.extend(insts.into_iter().map(|inst| (call, inst)));
        plan.safepoints[at].statepoint = Some(token);
        emitter.follow(call, token, &live);
    }
    plan.copies.extend(emitter.copies);
    for (call, inst) in statepoints {
        editor.insert_before(call, inst);
    }
    editor.apply_order();
}

/// What is known of one value that gets relocated.
#[derive(Clone, Copy, Default)]
struct Row {
    /// Its place in the list at hand.
    index: u32,
    name: Option<LocalName>,
}

struct Emitter<'e, 'a> {
    editor: &'e mut Editor<'a>,
    positions: Positions,
    use_counts: Vec<u32>,
    declarations: Declarations,
    rows: Vec<Row>,
    /// The constants `i32 0`, `i32 1` and so on.
    indices: Vec<Value>,
    /// Each relocate, with the value that it stands for.
    copies: Vec<(InstId, Value)>,
}

/// Where a result and relocates go, and what they carry there.
struct Site {
    call: InstId,
    token: InstId,
    anchor: InstId,
    location: AttachmentsId,
    span: crate::source::Span,
}

impl Emitter<'_, '_> {
    fn follow(&mut self, call: InstId, token: InstId, live: &[Live]) {
        for (index, live) in live.iter().enumerate() {
            self.row(live.value).index = index as u32;
        }
        let missing = self.indices.len() as i128..live.len() as i128;
        self.indices.extend(missing.map(|index| self.editor.module.intern_int(Types::I32, index)));
        let anchors = self.editor.continuations(&self.positions, call);
        let body = &self.editor.body;
        let targets: Vec<_> = body[call].successors().collect();
        let next =
            targets.first().and_then(|&normal| body.first_non_phi(normal)).unwrap_or(anchors[0]);
        let span = targets.first().map_or(body[call].span, |&normal| body[normal].span);
        let normal =
            Site { call, token, anchor: anchors[0], location: self.editor.location_of(next), span };

        if let Some(pad) = targets.get(1).and_then(|&unwind| body.first_non_phi(unwind)) {
            let (location, span) = (self.editor.location_of(call), self.editor.body[pad].span);
            self.relocate(&Site { call, token: pad, anchor: anchors[1], location, span }, live);
        }
        if self.editor.module.intrinsic_of(&self.editor.body[call]) == Some(Intrinsic::Deoptimize) {
            self.relocate(&normal, live);
            return self.never_return(call);
        }
        match self.editor.body[call].ty {
            ty if ty == Types::VOID => self.editor.remove(call),
            _ if self.use_counts[call.index()] == 0 => self.editor.replace_by_poison(call),
            _ => self.result(&normal),
        }
        self.relocate(&normal, live);
    }

    fn row(&mut self, value: Value) -> &mut Row {
        &mut self.rows[self.editor.body.local_index(value).expect("constants are not relocated")]
    }

    fn place(&mut self, site: &Site, mut inst: Inst, reason: Reason, subject: Value) -> InstId {
        inst.metadata = site.location;
        let id = self.editor.create(inst, reason, site.call, Some(subject));
        self.editor.body[id].span = site.span;
        self.editor.insert_before(site.anchor, id);
        id
    }

    fn result(&mut self, site: &Site) {
        let original = &self.editor.body[site.call];
        let (ty, name) = (original.ty, original.name.symbol());
        let attributes = original.call().expect("only calls are wrapped").attributes.result;
        let mut callee = self.declarations.result(self.editor, ty).clone();
        if attributes != AttributeSet::EMPTY {
            Arc::make_mut(&mut callee.call).attributes.result = attributes;
        }
        let mut inst =
            Inst::new(Op::Call(callee.call), ty, [Value::Inst(site.token), callee.address]);
        inst.name = name.map_or(LocalName::Anonymous, LocalName::Named);
        let result = self.place(site, inst, Reason::CallResult, Value::Inst(site.call));
        self.editor.replace(site.call, Value::Inst(result));
    }

    fn relocate(&mut self, site: &Site, live: &[Live]) {
        for (index, &Live { value, base, .. }) in live.iter().enumerate() {
            let base = self.row(base).index as usize;
            let name = self.row(value).name;
            let name = name.unwrap_or_else(|| self.editor.name_after(value, ".relocated", ""));
            self.row(value).name = Some(name);
            let ty = self.editor.type_of(value);
            let callee = self.declarations.relocate(self.editor, ty);
            let operands =
                [Value::Inst(site.token), self.indices[base], self.indices[index], callee.address];
            let inst = Inst { name, ..Inst::new(Op::Call(callee.call.clone()), ty, operands) };
            let relocate = self.place(site, inst, Reason::Relocate, value);
            self.copies.push((relocate, value));
        }
    }

    /// The runtime takes over from a `deoptimize` call, so its `ret` is never reached.
    fn never_return(&mut self, call: InstId) {
        let editor = &mut *self.editor;
        let ret = editor.body.terminator(self.positions[call].block).expect("a block has an end");
        let end = Inst::new(Op::Unreachable, Types::VOID, Operands::new());
        let end = editor.create(end, Reason::Simplified, ret, None);
        editor.insert_before(ret, end);
        editor.remove(ret);
        editor.replace_by_poison(call);
    }
}
