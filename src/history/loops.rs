//! Fits the blocks that a dump of a loop shows back into their function.

use super::banner::Banner;
use crate::ir::IndexMap;
use crate::syntax::lexer::{Kind, token_at};

const HEADINGS: [&str; 3] = ["; Preheader:", "; Loop:", "; Exit blocks"];

pub fn is_loop(Banner { unit, .. }: &Banner, text: &str) -> bool {
    unit.starts_with("loop ")
        || unit.starts_with("Loop ")
        || HEADINGS.iter().any(|it| text.contains(it))
}

/// By label. The first block of a function may have none.
fn blocks<'a>(lines: impl Iterator<Item = &'a str>) -> IndexMap<&'a str, String> {
    let (mut blocks, mut label) = (IndexMap::<_, String>::default(), "");
    for line in lines.filter(|line| !line.is_empty()) {
        if !line.starts_with(' ') {
            let first = token_at(line, 0);
            if first.kind != Kind::Label {
                continue;
            }
            label = first.text(line);
        }
        blocks.entry(label).or_default().extend([line, "\n"]);
    }
    blocks
}

/// The result is ill-formed if the pass has also changed blocks that the dump does not show.
pub fn fitted(function: &str, dump: &str) -> String {
    let (head, body) = function.split_once("{\n").unwrap_or_default();
    let mut all = blocks(body.lines());
    all.extend(blocks(dump.lines()));
    format!("{head}{{\n{}}}\n", Vec::from_iter(all.into_values()).join("\n"))
}
