use super::view;
use crate::api::Settings;
use crate::api::page::{Extent, Show, View};
use crate::driver::{Limits, Session};

fn view_of(text: &str, focus: usize, exact: bool) -> View {
    let session = Session::new(text, &Settings::default(), Limits::PAGE);
    view(&session, &Show { focus: focus as u32, exact, stage: None })
}

fn slice(text: &str, extent: Extent) -> &str {
    &text[extent.from as usize..extent.to as usize]
}

fn polling(name: &str, calls: usize) -> String {
    let step = |n| format!("  call void @poll()\n  %v{n} = load i8, ptr addrspace(1) %p\n");
    let body: String = (0..calls).map(step).collect();
    format!("define void @{name}(ptr addrspace(1) %p) gc \"coreclr\" {{\n{body}  ret void\n}}\n")
}

const SUNK_COMPARE: &str = "define void @f(ptr addrspace(1) %p) gc \"coreclr\" {
  %c = icmp eq ptr addrspace(1) %p, null
  call void @poll()
  br i1 %c, label %a, label %b
dead:
  ret void
a:
  ret void
b:
  ret void
}";

#[test]
fn most_rows_are_level_and_those_keep_the_order_of_the_source() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/www/examples")).unwrap();
    let examples = folder.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    for text in examples.chain([format!("declare void @poll()\n{SUNK_COMPARE}")]) {
        for exact in [false, true] {
            let view = view_of(&text, 0, exact);
            let level: Vec<_> = view.rows.iter().filter(|row| row.level).collect();
            assert!(level.len() > view.rows.len() / 2, "{text}");
            assert!(level.is_sorted_by_key(|row| row.source.from), "{text}");
        }
    }
}

#[test]
fn a_window_holds_the_focus_and_little_else() {
    let many: String = (0..400).map(|n| polling(&format!("f{n}"), 3)).collect();
    let text = format!("declare void @poll()\n{many}{}", polling("long", 5000));
    for wanted in ["@f0(", "@f200(", "@long(", "%v2500 =", "%v4999 ="] {
        let focus = text.find(wanted).unwrap();
        let view = view_of(&text, focus, false);
        assert!(view.text.contains(wanted), "{wanted}");
        assert!((view.covers.from..=view.covers.to).contains(&(focus as u32)), "{wanted}");
        assert!(view.rows.len() < 2100, "{wanted}");
        assert_eq!(view.covers.from == 0, wanted == "@f0(");
        assert_eq!(view.covers.to as usize == text.len(), wanted == "%v4999 =");
    }
}

#[test]
fn a_value_and_its_copies_are_one_family() {
    let text = include_str!("../../../www/examples/loop.ll");
    let view = view_of(text, 0, false);
    let array = view.before.occurrences[0];
    assert_eq!(slice(text, array.extent), "%array");
    let definitions =
        view.after.occurrences.iter().filter(|named| named.defines && named.family == array.family);
    let names: Vec<_> = definitions.map(|named| slice(&view.text, named.extent)).collect();
    assert_eq!(names, ["%array", "%.0", "%array.relocated"]);
}

/// The page holds the last result while the view is broken. In any other state of a line that is
/// being typed, After must still hold every function.
#[test]
fn while_a_line_is_typed_the_view_is_broken_or_has_every_function() {
    let names = |view: &View| -> Vec<String> {
        let headers = view.text.lines().filter_map(|line| line.strip_prefix("define "));
        headers.map(|header| header.split(['@', '(']).nth(1).unwrap().to_owned()).collect()
    };
    let examples = [
        include_str!("../../../www/examples/custom-strategy.ll"),
        include_str!("../../../www/examples/invoke.ll"),
    ];
    for text in examples {
        let (whole, mut start) = (names(&view_of(text, 0, false)), 0);
        for line in text.split_inclusive('\n') {
            let end = start + line.len() - 1;
            for typed in start + 1..=end {
                let now = format!("{}{}", &text[..typed], &text[end..]);
                let view = view_of(&now, typed, false);
                assert!(view.broken || names(&view) == whole, "{now}");
                assert!(!view.broken || typed < end, "{now}");
            }
            start = end + 1;
        }
    }
}

#[test]
fn only_the_function_at_the_focus_makes_a_view_broken() {
    let unreadable = polling("unreadable", 1).replace("ret void", "ret vo");
    let ill_formed =
        polling("ill", 2).replace("%v0 = load i8, ptr addrspace(1) %p", "add i8 %v1, 1");
    let text = format!("declare void @poll()\n{unreadable}{}{ill_formed}", polling("good", 1));
    let is_broken_at = |marked| view_of(&text, text.find(marked).unwrap(), false).broken;
    assert_eq!(["ret vo", "@good", "add i8"].map(is_broken_at), [true, false, true]);
}

#[test]
fn the_reason_for_leaving_a_function_alone_does_not_depend_on_its_name() {
    let view = view_of("define void @\"a`: b\"() {\n  ret void\n}", 0, false);
    assert_eq!(view.left_alone[0].1, "it names no `gc` strategy");
}
