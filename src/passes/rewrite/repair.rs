//! Makes every use read the newest copy of its value: a relocate, a rematerialised copy or a phi.

use super::plan::Plan;
use crate::analysis::{Cfg, Dominators};
use crate::ir::*;
use crate::passes::editor::Editor;
use crate::passes::ssa::{self, Scope, Variable, Variables};

pub fn run(editor: &mut Editor, cfg: &Cfg, plan: &Plan) {
    if plan.copies.is_empty() {
        return;
    }
    let body = &editor.body;
    let (mut read_as, mut written_by) =
        (vec![None; body.local_count()], vec![None; body.insts.len()]);
    let mut originals = Vec::new();
    for &(copy, value) in &plan.copies {
        let row = body.local_index(value).expect("constants have no copies");
        written_by[copy.index()] = Some(*read_as[row].get_or_insert_with(|| {
            originals.push(value);
            originals.len() as u32 - 1
        }));
    }
    // A wrapped call's value is first written by its `gc.result`.
    let initial: Vec<_> = originals.iter().map(|&value| editor.resolve(value)).collect();
    for (variable, first) in initial.iter().enumerate() {
        if let Value::Inst(id) = first {
            written_by[id.index()] = Some(variable as u32);
        }
    }
    let phi_counts = vec![0; originals.len()];
    let mut copies = Copies { editor, read_as, written_by, originals, phi_counts };
    let phis = ssa::construct(&mut copies, cfg, &Dominators::new(cfg), initial);
    super::obstacles::check_leaf_invokes(copies.editor, cfg, &copies.originals, &phis);
}

struct Copies<'e, 'a> {
    editor: &'e mut Editor<'a>,
    /// By row of a local, and by instruction: the index into `originals`.
    read_as: Vec<Option<u32>>,
    written_by: Vec<Option<u32>>,
    originals: Vec<Value>,
    phi_counts: Vec<u32>,
}

impl Variables for Copies<'_, '_> {
    fn body(&mut self) -> &mut Body {
        &mut self.editor.body
    }

    fn visit(&mut self, id: InstId, scope: &mut impl Scope, renaming: bool) {
        let inst = &self.editor.body[id];
        let reads_nothing = inst.is_phi() || inst.reason() == Some(Reason::Relocate);
        for at in 0..if reads_nothing { 0 } else { inst.uses().len() } {
            if let Some(variable) = self.variable_read_as(self.editor.body[id].operand(at)) {
                let newest = scope.read(variable);
                if renaming {
                    self.editor.body[id].operands[at].value = newest;
                }
            }
        }
        if let Some(variable) = self.written_by[id.index()] {
            scope.write(variable as usize, Value::Inst(id));
        }
    }

    fn variable_read_as(&self, input: Value) -> Option<Variable> {
        self.read_as[self.editor.body.local_index(input)?].map(|variable| variable as usize)
    }

    fn create_phi(&mut self, variable: Variable, block: BlockId) -> InstId {
        let original = self.originals[variable];
        let mut phi = Inst::new(Op::Phi, self.editor.type_of(original), Operands::new());
        phi.name = self.editor.named(&format!(".{}", self.phi_counts[variable]));
        self.phi_counts[variable] += 1;
        phi.span = self.editor.body[block].span;
        phi.origin = Some(Origin { reason: Reason::Join, cause: None, subject: Some(original) });
        self.editor.body.insts.alloc(phi)
    }
}
