//! The statepoint rewrite, with the same results as LLVM 22's `rewrite-statepoints-for-gc`.
//!
//! It takes well-formed IR only. Each stage analyses fully and then edits; see [`Stage`].

mod bases;
mod dead_code;
mod declarations;
mod defining;
mod edges;
mod emit;
mod liveness;
mod obstacles;
mod offsets;
mod order;
mod plan;
mod prepare;
mod record;
mod remat;
mod repair;
mod strip;
#[cfg(any(feature = "cli", feature = "worker"))]
mod survey;
mod terminators;
mod unused;
mod wrap;

pub(super) use dead_code::remove as remove_dead_code;
pub(super) use declarations::declare;
pub use declarations::{declare_results, has_lookalike_types};
pub use record::*;
pub use strip::{strip_body, strip_prototype};
#[cfg(any(feature = "cli", feature = "worker"))]
pub use survey::{Base, survey_bases};

use super::editor::Editor;
use crate::analysis::{CallClass, Cfg, classify_call};
use crate::diagnostic::Diagnostic;
use crate::ir::{Body, FunctionId, FunctionView, Inst, InstId, Intrinsic, Module, Symbol};
use crate::strategy::Strategy;
use bases::Bases;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Nothing is done yet.
    #[cfg_attr(not(feature = "worker"), allow(dead_code, reason = "only the page stops here"))]
    Input,
    /// Dead code goes, and each invoke gets successors of its own.
    Normalize,
    /// Merges of derived pointers get twins that merge the bases.
    Bases,
    /// Cheap derived pointers are computed again instead of being relocated.
    Rematerialize,
    /// Calls become statepoints, followed by results and relocates.
    Statepoints,
    /// Each use gets the newest copy of its value.
    Relocations,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub remat_threshold: u32,
    pub remat_at_uses: bool,
    /// Whether calls without a `"deopt"` bundle are wrapped too.
    pub allow_no_deopt: bool,
    pub max_relocates: u64,
    /// The last stage to run.
    pub until: Stage,
}

impl Options {
    /// Whether the options let this call be wrapped, if it may collect.
    fn admits(&self, call: &Inst) -> bool {
        self.allow_no_deopt || call.bundle(Symbol::DEOPT).is_some()
    }

    fn wraps(&self, view: FunctionView, inst: &Inst) -> bool {
        classify_call(view, inst) == Some(CallClass::Safepoint) && self.admits(inst)
    }
}

fn is_pointer_query(module: &Module, inst: &Inst) -> bool {
    matches!(module.intrinsic_of(inst), Some(Intrinsic::PointerBase | Intrinsic::PointerOffset))
}

/// Whether rewriting the function would change it. If one does, the whole module is stripped.
pub fn would_change(view: FunctionView, options: &Options) -> bool {
    let is_work = |inst| options.wraps(view, inst) || is_pointer_query(view.module, inst);
    if view.body.walk().any(|(_, id)| is_work(&view.body[id])) {
        return true;
    }
    dead_code::remove(&mut Editor::new(view.module, view.id, view.body.clone()))
}

/// Rewrites `body`, which belongs to the function `id`.
pub fn rewrite_function(
    module: &Module,
    id: FunctionId,
    body: Body,
    strategy: &Strategy,
    options: &Options,
) -> Result<Rewritten, Refusal> {
    let mut editor = Editor::new(module, id, body);
    let result = run_stages(&mut editor, strategy, options);
    let Editor { body, mut diagnostics, declared, .. } = editor;
    diagnostics.sort_by_cached_key(|diagnostic| diagnostic.span);
    diagnostics.dedup();
    match result {
        Ok(safepoints) => Ok(Rewritten { body, safepoints, declared, diagnostics }),
        Err(counts) => Err(Refusal { diagnostics, counts }),
    }
}

fn refuse_after_error(editor: &Editor) -> Result<(), Option<Counts>> {
    if editor.diagnostics.iter().any(Diagnostic::is_error) { Err(None) } else { Ok(()) }
}

fn run_stages(
    editor: &mut Editor,
    strategy: &Strategy,
    options: &Options,
) -> Result<Vec<Safepoint>, Option<Counts>> {
    if options.until == Stage::Input {
        return Ok(Vec::new());
    }
    dead_code::remove(editor);
    let select = |editor: &Editor, wanted: &dyn Fn(&Inst) -> bool| -> Vec<InstId> {
        editor.body.walk().map(|(_, id)| id).filter(|&id| wanted(&editor.body[id])).collect()
    };
    let calls = select(editor, &|inst| options.wraps(editor.view(), inst));
    let queries = select(editor, &|inst| is_pointer_query(editor.module, inst));
    obstacles::check_calls(editor, &calls, options);
    refuse_after_error(editor)?;
    if calls.is_empty() && queries.is_empty() {
        return Ok(Vec::new());
    }

    prepare::run(editor);
    edges::isolate(editor, &calls);
    if options.until == Stage::Normalize {
        return Ok(Vec::new());
    }

    // No later stage changes an edge.
    let cfg = Cfg::new(&editor.body);
    let mut bases = Bases::new(strategy);
    offsets::expand_queries(editor, &mut bases, &queries);
    let mut plan = plan::make(editor, &cfg, &mut bases, &calls, options)?;
    obstacles::check_live_values(editor, &plan.safepoints);
    refuse_after_error(editor)?;
    if options.until >= Stage::Rematerialize {
        remat::insert_copies(editor, &mut plan);
    }
    if options.until >= Stage::Statepoints {
        emit::statepoints(editor, &mut plan);
        refuse_after_error(editor)?;
    }
    if options.until >= Stage::Relocations {
        repair::run(editor, &cfg, &plan);
    }
    editor.apply_replacements();
    Ok(plan.safepoints)
}
