//! Several modules in one text, each after a line `;--- NAME.ll`, as LLVM's `split-file` has them.

use crate::source::Span;

const MARK: &str = ";--- ";
const ENDING: &str = ".ll";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section<'a> {
    /// Empty for what stands before the first such line.
    pub name: &'a str,
    /// Without that line.
    pub span: Span,
}

/// Empty if there is no such line. Otherwise the first has no name, and may have no text.
pub fn sections(text: &str) -> Vec<Section<'_>> {
    let mut all = vec![Section { name: "", span: Span::new(0, text.len()) }];
    for at in memchr::memmem::find_iter(text.as_bytes(), MARK) {
        if !matches!(text[..at].chars().next_back(), None | Some('\n' | '\r' | '\u{feff}')) {
            continue;
        }
        let (name, rest) = text[at + MARK.len()..]
            .split_once(['\n', '\r'])
            .unwrap_or((&text[at + MARK.len()..], ""));
        let is_crlf = text[..text.len() - rest.len()].ends_with('\r') && rest.starts_with('\n');
        if name.trim_end().ends_with(ENDING) {
            all.last_mut().into_iter().for_each(|last| last.span.end = at as u32);
            let start = text.len() - rest.len() + usize::from(is_crlf);
            all.push(Section { name: name.trim(), span: Span::new(start, text.len()) });
        }
    }
    if all.len() == 1 { Vec::new() } else { all }
}

/// The line that starts a module, whatever its file is called.
pub fn section_header(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    format!("{MARK}{}{ENDING}\n", name.trim().trim_end_matches(ENDING))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_line_with_a_file_name_starts_a_module() {
        let text = "a\r\n;--- x y.ll \r\nb ;--- no.ll\n;--- helpers ---\n;--- z.ll";
        let found = sections(text).into_iter().map(|it| (it.name, &text[it.span.range()]));
        let expected =
            [("", "a\r\n"), ("x y.ll", "b ;--- no.ll\n;--- helpers ---\n"), ("z.ll", "")];
        assert_eq!(Vec::from_iter(found), expected);
        assert_eq!(sections(";--- helpers ---\n"), []);
        assert_eq!(sections(&section_header("a\nb.txt"))[1].name, "a b.txt.ll");
    }
}
