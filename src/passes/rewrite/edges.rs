//! Gives each invoke that will be wrapped two successors of its own, to hold its relocates.

use rustc_hash::FxHashMap;

use crate::analysis::{Cfg, Positions};
use crate::ir::*;
use crate::passes::editor::Editor;

pub fn isolate(editor: &mut Editor, calls: &[InstId]) {
    let invokes: Vec<_> = calls.iter().copied().filter(|&id| editor.body[id].is_invoke()).collect();
    if invokes.is_empty() {
        return;
    }
    let (cfg, positions) = (Cfg::new(&editor.body), Positions::new(&editor.body));
    let mut shared: IndexMap<BlockId, Vec<BlockId>> = IndexMap::default();
    for invoke in invokes {
        for target in editor.body[invoke].successors() {
            if cfg.unique_predecessor(target).is_none() {
                shared.entry(target).or_default().push(positions[invoke].block);
            }
        }
    }
    let counts = editor.use_counts();
    let mut in_front = FxHashMap::default();
    for (target, sources) in shared {
        let first = editor.body.first_non_phi(target).expect("a block ends in a terminator");
        let mut splitter = Splitter { editor, target, first, blocks: Vec::new() };
        if splitter.editor.body[first].is_pad() {
            splitter.split_pad(&sources, cfg.predecessors(target), counts[first.index()] > 0);
        } else {
            splitter.split_normal(&sources);
        }
        in_front.insert(target, splitter.blocks);
    }
    editor.insert_blocks(in_front);
    editor.apply();
}

struct Splitter<'e, 'a> {
    editor: &'e mut Editor<'a>,
    target: BlockId,
    /// The target's first instruction after its phis.
    first: InstId,
    /// The new blocks, in the order in which they go in front of the target.
    blocks: Vec<BlockId>,
}

/// One split of a landing pad: `own` serves the invoke in `source`, and `rest` all later ones.
struct Fork {
    source: BlockId,
    own: BlockId,
    rest: BlockId,
}

impl Splitter<'_, '_> {
    /// A block that leads to `next`, made for the invoke that ends `source`.
    fn add_block(&mut self, name: LocalName, source: BlockId, next: BlockId) -> BlockId {
        let jump =
            self.editor.create_jump(next, Reason::SplitEdge, self.invoke(source), self.first);
        let span = self.editor.body[self.target].span;
        self.editor.body[jump].span = span;
        self.editor.body.blocks.alloc(Block { name, span, insts: vec![jump] })
    }

    fn invoke(&self, source: BlockId) -> InstId {
        self.editor.body.terminator(source).expect("a block ends in a terminator")
    }

    fn redirect(&mut self, source: BlockId, to: BlockId) {
        let invoke = self.invoke(source);
        let mut operands = self.editor.body[invoke].operands.iter_mut();
        if let Some(edge) = operands.find(|operand| operand.value == Value::Block(self.target)) {
            edge.value = Value::Block(to);
        }
    }

    fn own_name(&self) -> LocalName {
        self.editor.body[self.target].name.symbol().map_or(LocalName::Anonymous, LocalName::Named)
    }

    fn split_normal(&mut self, sources: &[BlockId]) {
        let mut moved = FxHashMap::default();
        for &source in sources {
            let own = self.add_block(self.own_name(), source, self.target);
            self.redirect(source, own);
            self.blocks.push(own);
            moved.insert(Value::Block(source), Value::Block(own));
        }
        for phi in self.editor.body.phis(self.target).to_vec() {
            for edge in &mut self.editor.body[phi].operands {
                edge.value = moved.get(&edge.value).copied().unwrap_or(edge.value);
            }
        }
    }

    /// LLVM peels off one invoke at a time, which leaves a chain of forks. This builds that chain.
    fn split_pad(&mut self, sources: &[BlockId], all: &[BlockId], pad_is_used: bool) {
        let peeled = &sources[..sources.len().min(all.len() - 1)];
        let rest_name = self.editor.name_after(Value::Block(self.target), ".split-lp", ".split-lp");
        let mut forks: Vec<Fork> = Vec::new();
        for &source in peeled {
            let next = forks.last().map_or(self.target, |outer| outer.rest);
            let own = self.add_block(self.own_name(), source, next);
            let rest = self.add_block(rest_name, source, next);
            self.redirect(source, own);
            forks.push(Fork { source, own, rest });
        }
        self.blocks.extend(forks.iter().map(|fork| fork.own));
        self.blocks.extend(forks.iter().rev().map(|fork| fork.rest));

        let innermost = forks.last().expect("a shared pad has two invokes").rest;
        let peeled: IndexSet<_> = peeled.iter().collect();
        let others: Vec<_> =
            all.iter().copied().filter(|source| !peeled.contains(source)).collect();
        others.iter().for_each(|&source| self.redirect(source, innermost));

        let phis = self.editor.body.phis(self.target).to_vec();
        let mut pads = FxHashMap::default();
        for fork in &forks {
            pads.insert(fork.source, self.copy_pad(fork.own, "lpad", fork.source));
        }
        let shared_pad = self.copy_pad(innermost, "lpad.split-lp", others[0]);
        if pad_is_used {
            let inputs = self.merge_outwards(self.first, &forks, &pads, shared_pad);
            let name = self.editor.named("lpad.phi");
            let merged = self.add_phi(self.first, name, self.target, inputs);
            self.editor.replace(self.first, merged);
        } else {
            self.editor.replace_by_poison(self.first);
        }
        for phi in phis {
            let inputs: FxHashMap<_, _> =
                self.editor.body[phi].incoming().map(|(input, from)| (from, input.value)).collect();
            let shared = others.iter().map(|from| (inputs[from], *from)).collect();
            let shared = self.merge(phi, innermost, shared);
            let inputs = self.merge_outwards(phi, &forks, &inputs, shared);
            self.editor.body[phi].operands = phi_operands(inputs);
        }
    }

    fn copy_pad(&mut self, block: BlockId, name: &str, source: BlockId) -> Value {
        let mut pad = self.editor.body[self.first].clone();
        pad.name = self.editor.named(name);
        let pad = self.create(pad, self.invoke(source), self.first);
        self.editor.body[block].insts.insert(0, pad);
        Value::Inst(pad)
    }

    /// Carries a value of `original` from each fork to the target, and gives the target's inputs.
    fn merge_outwards(
        &mut self,
        original: InstId,
        forks: &[Fork],
        own_values: &FxHashMap<BlockId, Value>,
        innermost: Value,
    ) -> Vec<(Value, BlockId)> {
        let inputs =
            |fork: &Fork, rest| vec![(own_values[&fork.source], fork.own), (rest, fork.rest)];
        let mut rest = innermost;
        for pair in forks.windows(2).rev() {
            rest = self.merge(original, pair[0].rest, inputs(&pair[1], rest));
        }
        inputs(&forks[0], rest)
    }

    /// A phi in `block`, unless all inputs are one value.
    fn merge(&mut self, original: InstId, block: BlockId, inputs: Vec<(Value, BlockId)>) -> Value {
        if inputs.iter().all(|input| input.0 == inputs[0].0) {
            return inputs[0].0;
        }
        let name = self.editor.name_after(Value::Inst(original), ".ph", ".ph");
        self.add_phi(original, name, block, inputs)
    }

    fn add_phi(
        &mut self,
        original: InstId,
        name: LocalName,
        block: BlockId,
        inputs: Vec<(Value, BlockId)>,
    ) -> Value {
        let mut phi = Inst::new(Op::Phi, self.editor.body[original].ty, phi_operands(inputs));
        phi.name = name;
        let phi = self.create(phi, original, original);
        let place = self.editor.body.phis(block).len();
        self.editor.body[block].insts.insert(place, phi);
        Value::Inst(phi)
    }

    fn create(&mut self, inst: Inst, cause: InstId, original: InstId) -> InstId {
        let id = self.editor.create(inst, Reason::SplitEdge, cause, Some(Value::Inst(original)));
        self.editor.body[id].span = self.editor.body[original].span;
        id
    }
}

fn phi_operands(inputs: Vec<(Value, BlockId)>) -> Operands {
    let values = inputs.into_iter().flat_map(|(value, from)| [value, Value::Block(from)]);
    values.map(Operand::from).collect()
}
