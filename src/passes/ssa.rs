//! Builds SSA form for variables that are assigned in several places, after Cytron et al.: phis go
//! on the iterated dominance frontier where the variable is live, then one walk renames.
//!
//! The caller says what reads and writes a variable by implementing [`Variables`].

use std::collections::BinaryHeap;

use crate::analysis::{Cfg, Dominators, Table};
use crate::ir::*;

pub type Variable = usize;

/// The value that each variable has at the place being visited.
pub trait Scope {
    fn read(&mut self, variable: Variable) -> Value;
    fn write(&mut self, variable: Variable, value: Value);
}

pub trait Variables {
    fn body(&mut self) -> &mut Body;

    /// Reads and writes what `inst` does. It may change the body only when `renaming`.
    fn visit(&mut self, inst: InstId, scope: &mut impl Scope, renaming: bool);

    /// The variable that an operand reads if it is `input`.
    fn variable_read_as(&self, input: Value) -> Option<Variable>;

    /// A phi without inputs, not yet placed.
    fn create_phi(&mut self, variable: Variable, block: BlockId) -> InstId;
}

/// Renames the reachable blocks, and gives the phis that were added. `initial` holds on entry.
pub fn construct(
    variables: &mut impl Variables,
    cfg: &Cfg,
    dominators: &Dominators,
    initial: Vec<Value>,
) -> Vec<(BlockId, Variable, InstId)> {
    let mut edge_reads = Vec::new();
    for &block in cfg.reverse_postorder() {
        for phi in variables.body().phis(block).to_vec() {
            for edge in 0..variables.body()[phi].operands.len() / 2 {
                let [input, from] = [0, 1].map(|at| variables.body()[phi].operand(2 * edge + at));
                if let (Some(variable), Some(from)) =
                    (variables.variable_read_as(input), from.block())
                {
                    edge_reads.push((from.index() as u32, (phi, 2 * edge, variable)));
                }
            }
        }
    }
    let survey = survey(variables, cfg, &Table::new(cfg.block_count(), &edge_reads), &initial);

    let (mut added, mut at_top) = (Vec::new(), Vec::new());
    for (variable, block) in place_phis(cfg, dominators, &survey, initial.len()) {
        let phi = variables.create_phi(variable, block);
        for (edge, &from) in cfg.predecessors(block).iter().enumerate() {
            let inputs = [initial[variable], Value::Block(from)];
            variables.body()[phi].operands.extend(inputs.map(Operand::from));
            edge_reads.push((from.index() as u32, (phi, 2 * edge, variable)));
        }
        at_top.push((block.index() as u32, (variable, phi)));
        added.push((block, variable, phi));
    }

    let edge_reads = Table::new(cfg.block_count(), &edge_reads);
    let at_top = Table::new(cfg.block_count(), &at_top);
    let mut scope = Renaming { values: initial, undo: Vec::new() };
    let mut open: Vec<(BlockId, usize)> = Vec::new();
    for &block in dominators.preorder() {
        while let Some((_, mark)) = open.pop_if(|(above, _)| !dominators.dominates(*above, block)) {
            scope.undo.drain(mark..).rev().for_each(|(variable, old)| scope.values[variable] = old);
        }
        open.push((block, scope.undo.len()));
        let phis = &at_top[block.index()];
        phis.iter().for_each(|&(variable, phi)| scope.write(variable, Value::Inst(phi)));
        let mut insts = std::mem::take(&mut variables.body()[block].insts);
        insts.iter().for_each(|&inst| variables.visit(inst, &mut scope, true));
        for &(phi, at, variable) in &edge_reads[block.index()] {
            variables.body()[phi].operands[at].value = scope.read(variable);
        }
        let phis = phis.iter().rev().map(|&(_, phi)| phi);
        insts.splice(..0, phis);
        variables.body()[block].insts = insts;
    }
    added
}

struct Renaming {
    values: Vec<Value>,
    undo: Vec<(Variable, Value)>,
}

impl Scope for Renaming {
    fn read(&mut self, variable: Variable) -> Value {
        self.values[variable]
    }

    fn write(&mut self, variable: Variable, value: Value) {
        self.undo.push((variable, std::mem::replace(&mut self.values[variable], value)));
    }
}

/// The blocks that write each variable, and those that read it before writing it.
struct Survey<'a> {
    initial: &'a [Value],
    block: BlockId,
    last_read: Vec<Option<BlockId>>,
    last_write: Vec<Option<BlockId>>,
    reads: Vec<(u32, BlockId)>,
    writes: Vec<(u32, BlockId)>,
}

impl Scope for Survey<'_> {
    fn read(&mut self, variable: Variable) -> Value {
        let here = Some(self.block);
        if self.last_write[variable] != here && self.last_read[variable].replace(self.block) != here
        {
            self.reads.push((variable as u32, self.block));
        }
        self.initial[variable]
    }

    fn write(&mut self, variable: Variable, _: Value) {
        if self.last_write[variable].replace(self.block) != Some(self.block) {
            self.writes.push((variable as u32, self.block));
        }
    }
}

fn survey<'a>(
    variables: &mut impl Variables,
    cfg: &Cfg,
    edge_reads: &Table<(InstId, usize, Variable)>,
    initial: &'a [Value],
) -> Survey<'a> {
    let mut survey = Survey {
        initial,
        block: cfg.reverse_postorder()[0],
        last_read: vec![None; initial.len()],
        last_write: vec![None; initial.len()],
        reads: Vec::new(),
        writes: Vec::new(),
    };
    for &block in cfg.reverse_postorder() {
        survey.block = block;
        for index in 0..variables.body()[block].insts.len() {
            let inst = variables.body()[block].insts[index];
            variables.visit(inst, &mut survey, false);
        }
        for &(_, _, variable) in &edge_reads[block.index()] {
            survey.read(variable);
        }
    }
    survey
}

/// Sreedhar and Gao's walk for iterated frontiers, kept within the blocks where a variable is live.
/// It stores no frontier, since those of deeply nested loops are quadratic in size.
fn place_phis(
    cfg: &Cfg,
    dominators: &Dominators,
    survey: &Survey,
    count: usize,
) -> Vec<(Variable, BlockId)> {
    let depths = dominators.depths();
    let (reads, writes) = (Table::new(count, &survey.reads), Table::new(count, &survey.writes));
    // Each block remembers the last variable for which it was marked, so nothing needs clearing.
    let [mut written, mut live_in, mut has_phi, mut walked] =
        [(); 4].map(|()| vec![None; cfg.block_count()]);
    let (mut phis, mut pending, mut roots) = (Vec::new(), Vec::<BlockId>::new(), BinaryHeap::new());
    for variable in 0..count {
        let mark = Some(variable as u32);
        let is_new = |marks: &mut [_], block: BlockId| {
            std::mem::replace(&mut marks[block.index()], mark) != mark
        };
        writes[variable].iter().for_each(|block| written[block.index()] = mark);
        let mut crosses_a_join = false;
        pending.extend(&reads[variable]);
        while let Some(block) = pending.pop() {
            if is_new(&mut live_in, block) {
                let sources = cfg.predecessors(block);
                crosses_a_join |= sources.len() > 1;
                pending.extend(sources.iter().filter(|from| written[from.index()] != mark));
            }
        }
        if !crosses_a_join {
            continue;
        }

        let first = phis.len();
        roots.extend(writes[variable].iter().map(|&block| (depths[block.index()], block)));
        while let Some((depth, root)) = roots.pop() {
            pending.push(root);
            while let Some(block) = pending.pop() {
                if !is_new(&mut walked, block) {
                    continue;
                }
                let is_live = |next: &&BlockId| live_in[next.index()] == mark;
                for &join in cfg.successors(block).iter().filter(is_live) {
                    if depths[join.index()] <= depth && is_new(&mut has_phi, join) {
                        phis.push((variable, join));
                        roots.push((depths[join.index()], join));
                    }
                }
                pending.extend(dominators.children(block).iter().filter(is_live));
            }
        }
        phis[first..].sort_unstable();
    }
    phis
}
