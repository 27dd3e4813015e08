use super::*;

fn nest(open: &str, core: &str, close: &str, depth: usize) -> String {
    [open.repeat(depth), core.into(), close.repeat(depth)].concat()
}

/// A module for each way of nesting, `depth` levels deep.
fn nestings(depth: usize) -> Vec<String> {
    let arrays = |depth| nest("[1 x ", "i8", "]", depth);
    let array = (1..=depth.min(MAX_NESTING + 1))
        .fold("i8 1".to_owned(), |inner, level| format!("{} [{inner}]", arrays(level)));
    let chain: String =
        (1..depth).map(|level| format!("%t{level} = type {{ %t{} }}\n", level + 1)).collect();
    vec![
        format!("@g = external global {}", arrays(depth)),
        format!("@g = external global {}", nest("<{", "i8", "}>", depth)),
        format!("@g = external global {}", nest("void (", "i8", ")*", depth)),
        format!("@g = external global {}", nest("target(\"t\", ", "i8", ")", depth)),
        format!("@g = global {array}"),
        format!("@g = global {}", nest("ptr getelementptr (i8, ", "ptr @g", ", i64 1)", depth)),
        format!("@g = global {}", nest("i64 add (", "i64 1", ", i64 1)", depth)),
        format!("@g = global {}", nest("ptr bitcast (", "ptr @g", " to ptr)", depth)),
        format!("!0 = {}", nest("!{", "", "}", depth)),
        format!("!0 = {}", nest("!DILocation(scope: ", "null", ")", depth)),
        format!("{chain}%t{depth} = type {{ i8 }}"),
    ]
}

#[test]
fn nesting_is_read_up_to_the_limit() {
    for source in nestings(MAX_NESTING) {
        completed(&source);
    }
}

#[test]
fn nesting_past_the_limit_is_an_error() {
    for source in [MAX_NESTING + 1, 20_000].into_iter().flat_map(nestings) {
        assert_holds(&only_error(&source, Mode::Lenient).0, &["more than 256 levels"]);
    }
}

#[test]
fn types_cannot_be_endless_or_double_with_each_line() {
    assert_holds(
        &only_error("%a = type { %b }\n%b = type { [2 x %a] }", Mode::Lenient).0,
        &["endless"],
    );
    let doubling = (1..40).map(|n| format!("%a{n} = type [1 x {{ %a{0}, %a{0} }}]\n", n - 1));
    let source = format!("%a0 = type i8\n{}", doubling.collect::<String>());
    assert_eq!(read(&source, Mode::Strict).diagnostics[0].code, Code::LimitExceeded);
}

#[test]
fn a_long_chain_of_metadata_that_ends_nowhere_is_dropped() {
    let chain: String = (0..20_000).map(|n| format!("!{n} = !{{!{}}}\n", n + 1)).collect();
    assert_eq!(completed(&format!("@g = global i8 0, !a !0\n{chain}")), "\n@g = global i8 0\n");
}

#[test]
fn reading_gives_up_after_many_errors() {
    let diagnostics = read(&"@g = wrong\n".repeat(10 * MAX_ERRORS), Mode::Lenient).diagnostics;
    assert_eq!(
        diagnostics.iter().filter(|found| found.severity == Severity::Error).count(),
        MAX_ERRORS
    );
}
