//! Places safepoint polls, with the same results as LLVM 22's `place-safepoints`.
//!
//! It takes well-formed IR only, and makes no statepoint: the rewrite wraps the calls in a poll.

mod inline;
mod poll_function;
mod record;
mod sites;
mod split;
mod template;

pub use record::*;

use rustc_hash::FxHashMap;

use super::editor::Editor;
use super::rewrite::remove_dead_code;
use crate::analysis::{COUNTED_BITS, POLL_FUNCTION, Positions};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::*;
use crate::source::Span;
use template::Template;

/// The pass knows these by name, and asks no strategy what it wants.
const STRATEGIES: [&str; 2] = ["statepoint-example", "coreclr"];

/// `opt`'s `-spp-…` flags.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub no_entry: bool,
    pub no_back_edges: bool,
    /// A call in a loop does not spare it its poll.
    pub ignore_calls: bool,
    /// Neither does a bound.
    pub all_back_edges: bool,
    pub counted_bits: u32,
    pub split_back_edges: bool,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            no_entry: false,
            no_back_edges: false,
            ignore_calls: false,
            all_back_edges: false,
            counted_bits: COUNTED_BITS,
            split_back_edges: false,
        }
    }
}

pub struct Polled {
    /// `None` if the pass skips the function.
    pub placement: Option<Placement>,
    /// What the function now calls that the module does not declare.
    pub declared: IndexMap<Symbol, Function>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Where one poll goes.
#[derive(Clone, Copy)]
struct Site {
    before: InstId,
    /// The instruction from before the pass that it belongs beside.
    cause: InstId,
}

/// Adds polls to `function`, which is a copy of the function `id`. `poll` is the poll function,
/// as a declaration if its body cannot be trusted.
pub fn place_polls(
    module: &Module,
    id: FunctionId,
    function: &mut Function,
    poll: Option<FunctionView>,
    options: &Options,
) -> Polled {
    let view = FunctionView { module, id, function, body: &function.body };
    if let Some(diagnostics) = skipped(view) {
        return Polled { placement: None, declared: IndexMap::default(), diagnostics };
    }
    let mut editor = Editor::new(module, id, std::mem::take(&mut function.body));
    remove_dead_code(&mut editor);
    let mut placement = sites::choose(editor.view(), options);
    if placement.sites().next().is_some() {
        placement.is_done = insert(&mut editor, function, &placement, poll, options);
    }
    let Editor { body, declared, diagnostics, .. } = editor;
    function.body = body;
    Polled { placement: Some(placement), declared, diagnostics }
}

/// If the function gets no polls, what there is to say of it.
fn skipped(view: FunctionView) -> Option<Vec<Diagnostic>> {
    let FunctionView { module, function, .. } = view;
    if view.name() == POLL_FUNCTION {
        return Some(poll_function::check(view));
    }
    let Some((gc, at)) = function.gc.filter(|_| function.is_defined()) else {
        return Some(Vec::new());
    };
    let attributes = &module.attribute_sets[function.attributes.function];
    let why = if !STRATEGIES.contains(&&module.symbols[gc]) {
        format!("LLVM polls only the strategies `{}`", STRATEGIES.join("` and `"))
    } else if module.symbols.get("optnone").is_some_and(|key| attributes.has_keyword(key)) {
        "it is `optnone`".to_owned()
    } else {
        return None;
    };
    let message = format!("`@{}` gets no polls, since {why}", view.name());
    let help = "Have the front end write its polls, as calls that are no leaves.";
    Some(vec![Diagnostic::note(Code::NotPolled, at, message).help(help)])
}

/// Whether there was a poll to insert.
fn insert(
    editor: &mut Editor,
    function: &mut Function,
    placement: &Placement,
    poll: Option<FunctionView>,
    options: &Options,
) -> bool {
    let at = function.gc.map_or(function.name_span, |(_, span)| span.or(function.name_span));
    let Some(poll) = poll else {
        editor.diagnostics.push(poll_function::missing(editor.view(), at));
        return false;
    };
    let Some(why) = poll_function::why_not_inlined(poll.function, function) else {
        let sites = sites(editor, placement, options);
        let template = Template::new(editor, poll);
        let location = location_for_copies(editor, &template, at);
        inline::all(editor, &template, &sites, location);
        function.personality = function.personality.or(poll.function.personality);
        return true;
    };
    if !poll.body.params.is_empty() {
        let how = format!("writes invalid IR here: it calls `@{POLL_FUNCTION}` without arguments");
        editor.opt_fails(at, &how, "Give it no parameters. Until then, no poll is placed.");
        return false;
    }
    let message = format!("each poll stays a plain call, since `@{POLL_FUNCTION}` {why}");
    let note = Diagnostic::note(Code::OddPollFunction, at, message);
    editor.diagnostics.push(note.help("Every poll is then a safepoint, with no fast path."));
    let (callee, ty) = (editor.module.intern_function(poll.id), poll.function.ty);
    let mut call =
        Inst::new(Op::Call(Call::plain(ty, 0).into()), poll.signature().result, [callee]);
    if has_debug_info(editor.module, poll.function) && poll.function.is_defined() {
        call.metadata = debug_fault(editor, at).unwrap_or(call.metadata);
    }
    for Site { before, cause } in sites(editor, placement, options) {
        let call = editor.create(call.clone(), Reason::Poll, cause, None);
        editor.insert_before(before, call);
    }
    editor.apply();
    true
}

/// Splits the edges that the options ask for, and steers clear of the places that hold no call.
fn sites(editor: &mut Editor, placement: &Placement, options: &Options) -> Vec<Site> {
    let positions = Positions::new(&editor.body);
    let (mut plain, mut to_split) = (IndexSet::from_iter(placement.entry), Vec::new());
    let polled = placement.back_edges.iter().filter(|edge| edge.decision.polls());
    let polled: Vec<_> = polled.copied().collect();
    for edges in polled.chunk_by(|one, other| one.branch == other.branch) {
        let branch = edges[0].branch;
        if options.split_back_edges {
            if edges.iter().all(|edge| split::is_possible(&editor.body, edge)) {
                to_split.extend(edges.iter().map(|&edge| (positions[branch].block, edge)));
                continue;
            }
            let how = "crashes when it splits this back edge";
            editor.opt_fails(editor.body[branch].span, how, "Here the poll precedes the branch.");
        }
        plain.insert(branch);
    }
    let mut sites = Vec::new();
    for cause in plain {
        let body = &editor.body;
        let earlier = &body[positions[cause].block].insts[..positions[cause].index as usize];
        let previous = earlier.iter().copied().rfind(|&id| !body[id].is_debug_record());
        let deoptimizes =
            |&id: &InstId| editor.module.intrinsic_of(&body[id]) == Some(Intrinsic::Deoptimize);
        if let Some(call) = previous.filter(deoptimizes) {
            let how = "writes invalid IR here: it polls between this call and its `ret`";
            let way_around = "Here the poll precedes the call. For `opt`, call any function first.";
            editor.opt_fails(body[call].span, how, way_around);
            sites.push(Site { before: call, cause });
        } else if body[cause].is_pad() {
            let how = "writes invalid IR here: it polls in front of a `catchswitch`";
            editor.opt_fails(
                body[cause].span,
                how,
                "This edge gets no poll. Put a call in the loop.",
            );
        } else {
            sites.push(Site { before: cause, cause });
        }
    }
    let ends = split::edges(editor, &to_split).into_iter().zip(to_split);
    sites.extend(ends.map(|(before, (_, edge))| Site { before, cause: edge.branch }));
    sites
}

fn has_debug_info(module: &Module, function: &Function) -> bool {
    module.attachments[function.metadata].get(Symbol::DBG).is_some()
}

/// A location of the caller, if the copies cannot stay as they are. LLVM gives them none.
fn location_for_copies(
    editor: &mut Editor,
    Template { body, .. }: &Template,
    at: Span,
) -> Option<AttachmentsId> {
    let module = editor.module;
    let needs_one = |inst: &Inst| {
        module.attachments[inst.metadata].get(Symbol::DBG).is_some()
            || inst.is_debug_record()
            || module
                .callee_of(inst)
                .is_some_and(|it| it.is_defined() && has_debug_info(module, it))
    };
    let mut copied = body.walk().map(|(_, id)| &body[id]).filter(|inst| inst.op != Op::Ret);
    copied.any(needs_one).then(|| debug_fault(editor, at)).flatten()
}

/// If the caller has debug information, warns that its polls break that, and gives a location in it.
fn debug_fault(editor: &mut Editor, at: Span) -> Option<AttachmentsId> {
    has_debug_info(editor.module, editor.view().function).then_some(())?;
    editor.opt_fails(
        at,
        "writes invalid IR here: its polls get no debug location in this function",
        &format!(
            "Here each poll gets the location of the code beside it. For `opt`, emit \
             `@{POLL_FUNCTION}` and what it calls without debug information."
        ),
    );
    let mut locations = editor.body.walk().map(|(_, id)| editor.location_of(id));
    Some(locations.find(|&it| it != Attachments::EMPTY).unwrap_or(Attachments::EMPTY))
}

/// Lays out each list of new blocks behind its key.
fn lay_out(body: &mut Body, mut behind: FxHashMap<BlockId, Vec<BlockId>>) {
    for block in std::mem::take(&mut body.layout) {
        body.layout.push(block);
        body.layout.extend(behind.remove(&block).unwrap_or_default());
    }
}
