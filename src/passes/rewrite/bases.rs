//! Finds the object that each pointer points into, inserting twins of merges where none says so.
//!
//! A merge (a phi, a select or a vector operation) is settled together with all that feed it:
//! 1. If its inputs are all bases, it is one too.
//! 2. Otherwise the bases of its inputs meet in the lattice unknown, one base, conflict.
//! 3. Each conflict gets a twin, which merges the bases as the original merges the pointers.

use rustc_hash::FxHashMap;

use super::defining::{Defining, DefiningValues, is_broadcast, merge_inputs};
use crate::analysis::Table;
use crate::ir::*;
use crate::passes::editor::Editor;
use crate::strategy::Strategy;

pub struct Bases<'a> {
    defining: DefiningValues<'a>,
    settled: FxHashMap<InstId, Value>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unknown,
    Base(Value),
    Conflict,
}

impl State {
    fn meet(self, other: State) -> State {
        match (self, other) {
            (State::Unknown, known) | (known, State::Unknown) => known,
            _ if self == other => self,
            _ => State::Conflict,
        }
    }
}

/// The merges that are being settled, and for each, those that it feeds.
struct Graph {
    merges: IndexSet<InstId>,
    users: Table<usize>,
    /// How many inputs are not known to be bases.
    doubts: Vec<u32>,
    /// The meet of the inputs that do not come from `merges`.
    states: Vec<State>,
}

impl<'a> Bases<'a> {
    pub fn new(strategy: &'a Strategy) -> Self {
        Bases { defining: DefiningValues::new(strategy), settled: FxHashMap::default() }
    }

    pub fn strategy(&self) -> &'a Strategy {
        self.defining.strategy
    }

    /// Twins are queued in the editor.
    pub fn find(&mut self, editor: &mut Editor, value: Value) -> Value {
        if let Defining::Merge(merge) = self.lookup(editor, value) {
            self.settle(editor, merge);
        }
        self.base_of(editor, value)
    }

    /// Takes over a twin that an earlier search gave `merge`.
    #[cfg(any(feature = "cli", feature = "worker"))]
    pub fn adopt(&mut self, merge: InstId, twin: InstId) {
        self.settled.insert(merge, Value::Inst(twin));
    }

    /// Whether the base of `value` hangs on a merge that is not settled yet.
    pub fn is_open(&mut self, editor: &mut Editor, value: Value) -> bool {
        matches!(self.lookup(editor, value), Defining::Merge(_))
    }

    fn settle(&mut self, editor: &mut Editor, root: InstId) {
        let mut graph = self.collect(editor, root);
        self.settle_own_bases(&mut graph);
        self.meet_inputs(editor, &mut graph);
        let mut conflicts = Vec::new();
        for (&merge, &state) in graph.merges.iter().zip(&graph.states) {
            if let State::Base(base) = state {
                self.settled.insert(merge, base);
            } else {
                let twin = add_twin(editor, merge);
                conflicts.push((merge, twin));
                self.settled.insert(merge, Value::Inst(twin));
            }
        }
        for (merge, twin) in conflicts {
            self.connect_twin(editor, merge, twin);
            editor.insert_before(merge, twin);
        }
    }

    fn lookup(&mut self, editor: &mut Editor, value: Value) -> Defining {
        let defining = self.defining.of(editor, value);
        let Defining::Merge(merge) = defining else { return defining };
        self.settled.get(&merge).map_or(defining, |&base| Defining::Base(base))
    }

    fn base_of(&mut self, editor: &mut Editor, value: Value) -> Value {
        let Defining::Base(base) = self.lookup(editor, value) else {
            unreachable!("every merge that was collected is settled")
        };
        base
    }

    fn collect(&mut self, editor: &mut Editor, root: InstId) -> Graph {
        let mut merges = IndexSet::from_iter([root]);
        let (mut edges, mut doubts, mut states) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(&merge) = merges.get_index(states.len()) {
            let (mut doubt, mut state) = (0, State::Unknown);
            for at in merge_inputs(editor.view(), &editor.body[merge]) {
                let input = editor.body[merge].operand(at);
                let defining = self.lookup(editor, input);
                let mut is_base = |base| self.defining.strips_to(editor.view(), input, base);
                match defining {
                    Defining::Base(base) => {
                        doubt += u32::from(!is_base(base) && !is_base(Value::Inst(merge)));
                        state = state.meet(State::Base(base));
                    }
                    Defining::Merge(same) if same == merge => {
                        doubt += u32::from(!is_base(Value::Inst(merge)));
                    }
                    Defining::Merge(source) => {
                        // One doubt is lifted if the source proves a base; a second never is.
                        doubt += 1 + u32::from(!is_base(Value::Inst(source)));
                        edges.push((merges.insert_full(source).0 as u32, states.len()));
                    }
                }
            }
            doubts.push(doubt);
            states.push(state);
        }
        Graph { users: Table::new(merges.len(), &edges), merges, doubts, states }
    }

    fn settle_own_bases(&mut self, graph: &mut Graph) {
        let mut pending: Vec<_> =
            (0..graph.merges.len()).filter(|&at| graph.doubts[at] == 0).collect();
        while let Some(at) = pending.pop() {
            graph.states[at] = State::Base(Value::Inst(graph.merges[at]));
            for &user in &graph.users[at] {
                graph.doubts[user] -= 1;
                if graph.doubts[user] == 0 {
                    pending.push(user);
                }
            }
        }
    }

    fn meet_inputs(&mut self, editor: &Editor, graph: &mut Graph) {
        for (at, &merge) in graph.merges.iter().enumerate() {
            // These move lanes about, so no input's base can serve as theirs.
            if graph.doubts[at] > 0 && !matches!(editor.body[merge].op, Op::Phi | Op::Select) {
                graph.states[at] = State::Conflict;
            }
        }
        let mut pending: Vec<_> = (0..graph.merges.len()).collect();
        while let Some(at) = pending.pop() {
            for &user in graph.users[at].iter().filter(|&&user| graph.doubts[user] > 0) {
                let met = graph.states[user].meet(graph.states[at]);
                if std::mem::replace(&mut graph.states[user], met) != met {
                    pending.push(user);
                }
            }
        }
    }

    fn connect_twin(&mut self, editor: &mut Editor, merge: InstId, twin: InstId) {
        let mut casts = FxHashMap::default();
        for at in merge_inputs(editor.view(), &editor.body[merge]) {
            let input = editor.body[merge].operand(at);
            let (mut base, ty) = (self.base_of(editor, input), editor.type_of(input));
            self.warn_if_foreign(editor, base);
            self.warn_if_cast_of_null(editor, input, base);
            if editor.type_of(base) != ty {
                // The strategy manages several address spaces, and the input was cast between them.
                let inst = &editor.body[merge];
                let from = inst.is_phi().then(|| inst.operand(at + 1).block()).flatten();
                let anchor = from.and_then(|from| editor.body.terminator(from));
                let key = (base, anchor.unwrap_or(merge));
                base = *casts.entry(key).or_insert_with(|| cast_base(editor, input, base, key.1));
            }
            editor.body[twin].operands[at] = base.into();
        }
        let merge = &editor.body[merge];
        if merge.op == Op::ShuffleVector && is_broadcast(editor.view(), merge) {
            editor.body[twin].operands[1] = editor.poison(merge.ty).into();
        }
    }

    /// To be called where a base is put to use.
    pub fn warn_if_foreign(&self, editor: &mut Editor, base: Value) {
        let is_foreign = base.inst().is_some_and(|id| self.defining.foreign_casts.contains(&id));
        if is_foreign && self.defining.is_llvms_strategy() {
            let how = format!(
                "writes invalid IR here: it takes the unmanaged source of `{}` for a base",
                editor.text(base)
            );
            let way_around = "This rewrite takes the cast for its own base. To get the same from \
                              `opt`, convert with `ptrtoint` and `inttoptr`, or in a leaf function.";
            editor.opt_fails(editor.body.span_of(base), &how, way_around);
        }
    }

    fn warn_if_cast_of_null(&self, editor: &mut Editor, input: Value, base: Value) {
        if base.is_local() || self.defining.foreign_casts.is_empty() {
            return;
        }
        let source = |value: &Value| Some(editor.body.definition(*value)?.operands.first()?.value);
        let chain = std::iter::successors(Some(input), source).take(editor.body.insts.len());
        let cast =
            chain.filter_map(Value::inst).find(|id| self.defining.foreign_casts.contains(id));
        if let Some(cast) = cast.filter(|_| self.defining.is_llvms_strategy()) {
            let how = format!(
                "writes invalid IR here: it merges the base of `{}`, a null of another address space",
                editor.text(Value::Inst(cast))
            );
            let way_around = "Write the constant in the managed address space, without the cast.";
            editor.opt_fails(editor.body[cast].span, &how, way_around);
        }
    }
}

fn add_twin(editor: &mut Editor, merge: InstId) -> InstId {
    let mut twin = editor.body[merge].clone();
    let fallback = match twin.op {
        Op::Phi => "base_phi",
        Op::Select => "base_select",
        Op::ExtractElement => "base_ee",
        Op::InsertElement => "base_ie",
        Op::ShuffleVector => "base_sv",
        _ => "base_cast",
    };
    twin.name = editor.name_after(Value::Inst(merge), ".base", fallback);
    let twin = editor.create(twin, Reason::Base, merge, Some(Value::Inst(merge)));
    let empty = editor.module.metadata.intern(Metadata::Tuple([].into()));
    editor.attach(twin, Symbol::IS_BASE_VALUE, empty);
    twin
}

/// `base` in the address space of `input`, computed before `anchor`.
fn cast_base(editor: &mut Editor, input: Value, base: Value, anchor: InstId) -> Value {
    let ty = editor.type_of(input);
    if !base.is_local() {
        return editor.zero(ty);
    }
    let mut cast = Inst::new(Op::Cast(CastOp::AddrSpaceCast), ty, [base]);
    cast.name = editor.name_after(input, ".base", "base_cast");
    let cast = editor.create(cast, Reason::Base, anchor, Some(input));
    editor.insert_before(anchor, cast);
    Value::Inst(cast)
}
