//! The control-flow graph of the After pane, with the blocks that the rewrite dropped.

mod trail;

use rustc_hash::FxHashSet;

use super::focus::Focus;
use super::prose::{badge, code, say, shortened};
use super::{Study, polls};
use crate::api::page::inspect::{Badge, Draw, Edge, Graph, Hue, Node, Prose, Standing, Target};
use crate::ir::{BlockId, IndexMap, IndexSet, Inst, InstId, Op, Statepoint, Value};
use crate::wording;
use trail::Trail;

/// Past these, the layout takes seconds and nobody can read the result.
const MAX_BLOCKS: usize = 300;
const MAX_EDGES: usize = 600;
/// Past this many lines a block only counts its safepoints, unless one is on the path.
const MAX_NOTES: usize = 6;
const MAX_NAME: usize = 32;

pub fn no_function() -> Prose {
    say!("There is no function to draw yet.")
}

pub fn graph(study: &Study, request: &Draw) -> Result<Graph, Prose> {
    let function = study.source.view.name().to_owned();
    let (source, after) = (study.source.view.body, study.after.view.body);
    if after.layout.is_empty() {
        return Err(say!(
            "{} could not be read, so it has no graph.",
            code(format!("@{function}"))
        ));
    }
    let blocks: IndexSet<_> = after.layout.iter().chain(&source.layout).copied().collect();
    let is_kept = |block| blocks.get_index_of(&block).is_some_and(|at| at < after.layout.len());
    let mut arcs: IndexMap<_, Vec<_>> = IndexMap::default();
    for &from in &blocks {
        let body = if is_kept(from) { after } else { source };
        let Some(end) = body.terminator(from).map(|end| &body[end]) else { continue };
        for (index, to) in end.successors().enumerate() {
            arcs.entry((from, to)).or_default().push((end, index));
        }
    }
    if blocks.len() > MAX_BLOCKS || arcs.len() > MAX_EDGES {
        return Err(say!(
            "{} has {} and {}, too many to draw. The graph takes up to {} blocks and {} edges. The \
             panes and the inspector still work on it.",
            code(format!("@{function}")),
            wording::count(blocks.len(), "block"),
            wording::count(arcs.len(), "edge"),
            MAX_BLOCKS,
            MAX_EDGES
        ));
    }
    for &from in &source.layout {
        for to in source.successors(from).filter(|&to| !is_kept(to)) {
            arcs.entry((from, to)).or_default();
        }
    }

    let focus = Focus::of(study, request.target);
    let trail = Trail::choose(study, focus, request.pointer.as_deref());
    let planned: FxHashSet<_> = study.safepoints.iter().map(|safepoint| safepoint.call).collect();
    let can_run = |block| {
        is_kept(block) && study.states().is_none_or(|states| states.graph.cfg.is_reachable(block))
    };
    let node = |&block: &BlockId| {
        let target = Target { local: None, ..study.target(Value::Block(block)) };
        let name = study.text(Value::Block(block));
        Node {
            name: shortened(name.trim_start_matches('%'), MAX_NAME),
            line: study.lines.line(study.span(Value::Block(block)).start),
            target: match after
                .terminator(block)
                .filter(|_| !study.source.knows(Value::Block(block)))
            {
                Some(jump) => study.target(Value::Inst(jump)),
                None => target,
            },
            notes: match can_run(block) {
                true => notes(study, block, &planned, trail.as_ref()),
                false => vec![badge("never runs", Hue::Plain)],
            },
            standing: standing(
                can_run(block),
                trail.as_ref().is_some_and(|it| it.path.contains(&block)),
            ),
            is_current: focus.block == Some(block),
        }
    };
    let edge = |(&(from, to), ways): (&(BlockId, BlockId), &Vec<(&Inst, usize)>)| {
        let can_run = can_run(from)
            && is_kept(to)
            && study.states().is_none_or(|states| states.graph.is_live_edge(from, to));
        let trail = trail.as_ref().filter(|_| can_run);
        let unwinds = ways.iter().any(|&(end, index)| unwinds(end, index));
        let when = if unwinds { Some("unwind".into()) } else { condition(study, ways) };
        let mut notes = Vec::from_iter(when.map(|when| badge(when, Hue::Plain)));
        let end = after.terminator(from).filter(|_| can_run);
        notes.extend(end.and_then(|end| polls::on_edge(study, end, to)));
        notes.extend(trail.into_iter().flat_map(|trail| trail.on_edge(from, to)));
        let is_on_path = trail.is_some_and(|it| it.path.windows(2).any(|pair| pair == [from, to]));
        let [from, to] = [from, to].map(|block| blocks.get_index_of(&block));
        Some(Edge { from: from?, to: to?, unwinds, notes, standing: standing(can_run, is_on_path) })
    };
    Ok(Graph {
        function,
        nodes: blocks.iter().map(node).collect(),
        edges: arcs.iter().filter_map(edge).collect(),
        pointers: trail.as_ref().map(Trail::choices).unwrap_or_default(),
        pointer: trail.as_ref().map(|trail| study.text(trail.pointer)),
        caption: trail.as_ref().map_or_else(|| no_trail(study), Trail::caption),
    })
}

fn no_trail(study: &Study) -> Prose {
    match study.is_well_formed {
        true => say!("This function has no GC pointer to follow."),
        false => say!("This function is not well-formed, so its pointers have no states."),
    }
}

fn standing(can_run: bool, is_on_path: bool) -> Standing {
    match (can_run, is_on_path) {
        (false, _) => Standing::Dead,
        (true, true) => Standing::OnPath,
        (true, false) => Standing::Ordinary,
    }
}

/// The safepoints of a block, and what happens to the followed pointer among them.
fn notes(
    study: &Study,
    block: BlockId,
    planned: &FxHashSet<InstId>,
    trail: Option<&Trail>,
) -> Vec<Badge> {
    let body = study.after.view.body;
    let is_entry = body.entry() == Some(block);
    let mut notes = Vec::from_iter(trail.filter(|_| is_entry).and_then(Trail::on_entry));
    let mut unnamed = 0;
    for &id in &body[block].insts {
        let has_room = notes.len() < MAX_NOTES;
        notes.extend(
            trail.and_then(|it| it.at(id).or_else(|| it.renamed_at(id).filter(|_| has_room))),
        );
        if planned.contains(&id) || Statepoint::of(study.module(), &body[id]).is_some() {
            let is_blamed = trail.is_some_and(|trail| trail.blames(id));
            if has_room || is_blamed {
                let callee = shortened(&study.callee_text(id), MAX_NAME);
                let consequence = if is_blamed { ": it may move" } else { "" };
                notes.push(badge(format!("◆ {callee}{consequence}"), Hue::Statepoint));
            } else {
                unnamed += 1;
            }
        }
    }
    notes.extend((unnamed > 0).then(|| badge(format!("◆ and {unnamed} more"), Hue::Statepoint)));
    notes
}

/// Whether the successor at `index` of the terminator `end` is reached by an exception.
fn unwinds(end: &Inst, index: usize) -> bool {
    match end.op {
        Op::CleanupRet => true,
        Op::CatchSwitch { unwinds_to_block } => {
            unwinds_to_block && index + 1 == end.successors().count()
        }
        _ => end.is_invoke() && index == 1,
    }
}

/// When a branch takes one of `ways`, which all lead to one block.
fn condition(study: &Study, ways: &[(&Inst, usize)]) -> Option<String> {
    let names = ways.iter().filter_map(|&(end, index)| match (&end.op, index) {
        (Op::Br, _) if end.operands.len() == 1 => None,
        (Op::Br, 0) => Some("true".into()),
        (Op::Br, _) => Some("false".into()),
        (Op::Switch, 0) => Some("default".into()),
        (Op::Switch, case) => Some(study.text(end.operand(2 * case))),
        _ => None,
    });
    let names: Vec<String> = names.take(MAX_NAME).collect();
    (!names.is_empty()).then(|| shortened(&names.join(", "), MAX_NAME))
}
