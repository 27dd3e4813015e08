use super::*;
use crate::api::page::Row;
use crate::api::page::inspect::{Badge, Graph, Standing};

fn graph_at(text: &str, marked: &str, pointer: Option<&str>) -> Result<Graph, Prose> {
    let (target, pointer) = (in_source(offset(text, marked)), pointer.map(str::to_owned));
    Inspector::default().draw(&session(text), &Draw { target, stage: None, pointer })
}

/// One line for each block and edge. `*` marks the path and `-` what cannot run.
fn outline(text: &str, marked: &str) -> Vec<String> {
    let graph = graph_at(text, marked, None).unwrap();
    let line = |standing, name: String, notes: &[Badge]| {
        let sign = match standing {
            Standing::Ordinary => "",
            Standing::Dead => "-",
            Standing::OnPath => "*",
        };
        let notes: Vec<_> = notes.iter().map(|note| note.text.as_str()).collect();
        format!("{sign}{name}: {}", notes.join("; ")).trim_end().to_owned()
    };
    let nodes = graph.nodes.iter().map(|node| line(node.standing, node.name.clone(), &node.notes));
    let edges = graph.edges.iter().map(|edge| {
        let ends = [edge.from, edge.to].map(|end| graph.nodes[end].name.as_str());
        line(edge.standing, ends.join(if edge.unwinds { " ~> " } else { " -> " }), &edge.notes)
    });
    nodes.chain(edges).collect()
}

#[test]
fn the_path_leads_from_the_definition_through_the_safepoint_to_the_use() {
    assert_eq!(
        outline(&example("poisoned-phi"), "define"),
        [
            "*entry: %obj is an argument",
            "*slow: ◆ @do_work: it may move; now %obj.moved",
            "*join: %merged is poisoned; ✕ illegal use of %merged",
            "*entry -> slow: true; %obj fresh",
            "entry -> join: false; %obj fresh",
            "*slow -> join: %obj unrelocated; now %obj.moved",
        ]
    );
}

#[test]
fn unwind_edges_and_dead_blocks_are_marked() {
    assert_eq!(
        outline(&example("invoke"), "define"),
        [
            "entry: %obj is an argument; ◆ @may_throw",
            "returned: now %obj.relocated2",
            "threw: now %obj.relocated",
            "entry -> returned: %obj unrelocated",
            "entry ~> threw: unwind; %obj unrelocated",
        ]
    );
    let body = "entry:\n  br i1 true, label %a, label %b\na:\n  ret void\nb:\n  br label %a";
    let expected = ["entry:", "a:", "-b: never runs", "entry -> a:", "-b -> a:", "-entry -> b:"];
    assert_eq!(outline(&function("", body), "define"), expected);
}

#[test]
fn a_pointer_has_a_state_only_where_it_is_defined() {
    let outline = outline(&example("base-phi"), "%in.a = ");
    let states: Vec<_> = outline.iter().filter(|line| line.contains("%in.a ")).collect();
    assert_eq!(states, ["left: %in.a is defined", "left -> join: %in.a fresh"]);
}

#[test]
fn the_cursor_chooses_the_pointer_and_otherwise_it_is_kept() {
    let text = example("base-phi");
    let followed = |marked| graph_at(&text, marked, Some("%b")).unwrap().pointer.unwrap();
    assert_eq!(followed("%in.a = "), "%in.a");
    assert_eq!(followed("left:"), "%b");
}

#[test]
fn a_huge_function_is_refused() {
    let body: String = (0..300).map(|n| format!("  br label %b{n}\nb{n}:\n")).collect();
    let refusal = graph_at(&function("", &(body + "  ret void")), "define", None).unwrap_err();
    assert_says(&plain(&refusal), &["@f has 301 blocks and 300 edges, too many to draw"]);
}

#[test]
fn each_half_of_a_split_block_is_marked_for_itself() {
    let text = include_str!("../../../../tests/files/rewrite/shared-normal-block.ll");
    let session = session(text);
    let draw = |target| {
        Inspector::default().draw(&session, &Draw { target, stage: None, pointer: None }).unwrap()
    };
    let marked = |target| draw(target).nodes.iter().position(|node| node.is_current);
    let header = Target { in_output: true, ..in_source(offset(text, "define")) };
    let nodes = draw(header).nodes;
    assert!(nodes.windows(2).any(|pair| pair[0].line == pair[1].line), "a block is split");
    let view = crate::views::view(&session, &Default::default());
    for (index, node) in nodes.iter().enumerate() {
        assert_eq!(marked(node.target), Some(index), "a click on {}", node.name);
        let is_label = |row: &&Row| {
            view.text[row.output.from as usize..].starts_with(&format!("{}:", node.name))
        };
        let Row { source, inst, .. } = *view.rows.iter().find(is_label).unwrap();
        let label = Target { source, inst, ..header };
        assert_eq!(marked(label), Some(index), "the cursor on {}", node.name);
    }
}
