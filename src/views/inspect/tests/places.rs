use super::*;
use crate::ir::Function;

/// Blanks before the text move every function, and no line.
#[test]
fn nothing_but_its_place_depends_on_where_a_function_stands() {
    for name in ["base-phi", "hidden-root", "invoke", "poisoned-phi", "stale-use"] {
        let [near, far] = [0, 5000].map(|blanks| session(&(" ".repeat(blanks) + &example(name))));
        let spans = |it: &Function| Vec::from_iter(it.body.insts.values().map(|inst| inst.span));
        assert!(
            near.module.functions.values().map(spans).eq(far.module.functions.values().map(spans))
        );
        for at in (0..near.text.len() as u32).step_by(11) {
            let [near, far] = [(&near, at), (&far, at + 5000)].map(|(session, at)| {
                let request = Inspect { target: in_source(at), stage: None };
                written(&Inspector::default().inspect(session, &request))
            });
            assert_eq!(near, far, "{name} at {at}");
        }
    }
}
