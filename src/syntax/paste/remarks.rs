//! Takes off what shares a single line with IR: markup, remarks, and the ends of a comment or a
//! string in another language.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::char;
use nom::combinator::recognize;
use nom::multi::many1_count;
use nom::{IResult, Parser};

use super::lines::{Class, Line, classify};
use crate::syntax::lexer::{Kind, Token, tokens};

/// Gives the offset of each line that had any.
pub fn remove(lines: &mut [Line]) -> Vec<usize> {
    let mut found = Vec::from_iter(remove_enclosing_comments(lines));
    let mut previous = "";
    for line in lines {
        if remove_wrapped_comment(line, previous)
            | remove_markup(line)
            | remove_lead_in(line)
            | remove_string_ends(line)
            | remove_remark(line)
        {
            found.push(line.offset);
        }
        previous = line.text;
    }
    found
}

/// `/*` and `*/`, if there is no IR outside them. Otherwise what they hold is switched off.
fn remove_enclosing_comments(lines: &mut [Line]) -> Option<usize> {
    let (mut is_inside, mut first, mut insides) = (false, None, Vec::new());
    for mut line in lines.iter().copied() {
        if !is_inside && classify(line.text).is_ir() {
            return None;
        }
        if let Some((_, rest)) = line.text.split_once("/*").filter(|_| !is_inside) {
            line.keep_suffix(rest.trim_start_matches(['*', '!']));
            (is_inside, first) = (true, first.or(Some(line.offset)));
        }
        if let Some((inside, _)) = line.text.split_once("*/") {
            (line.text, is_inside) = (inside, false);
        }
        insides.push(line);
    }
    lines.copy_from_slice(&insides);
    first
}

/// Any words in front of a function's header, and after a function that is all on one line.
fn remove_lead_in(line: &mut Line) -> bool {
    let Some((before, code)) = line.text.find("define ").map(|start| line.text.split_at(start))
    else {
        return false;
    };
    let is_switched_off = before.contains(';') || before.trim_start().starts_with(['/', '#']);
    let body = code.rfind('}').filter(|_| !code.contains(';')).map(|end| &code[..=end]);
    let function = Some(code).filter(|code| code.trim_end().ends_with('{')).or(body);
    let Some(function) = function.filter(|&function| {
        !is_switched_off
            && !before.trim().is_empty()
            && !classify(line.text).is_ir()
            && classify(function) == Class::Header
    }) else {
        return false;
    };
    line.keep_suffix(code);
    line.text = function;
    true
}

/// The opening of a string of many lines, as in `ir = R"(define …`, and its end, as in `})";`.
fn remove_string_ends(line: &mut Line) -> bool {
    let whole = line.text;
    let start = ["define ", "declare ", "target "].iter().filter_map(|word| whole.find(word)).min();
    if let Some((before, code)) = start.map(|start| whole.split_at(start))
        && before.trim_end().ends_with(['"', '\'', '`', '('])
        && before.contains(['"', '\'', '`'])
        && !classify(whole).is_ir()
        && !before.contains(';')
        && classify(code).is_ir()
        && code.trim_end().ends_with(['{', ')', '"'])
    {
        line.keep_suffix(code);
    }
    if let Some(rest) = line.text.trim_start().strip_prefix('}')
        && rest.split(';').next().is_some_and(|end| end.contains(['"', '\'', '`']))
        && !rest.contains(['%', '@', '{'])
    {
        line.text = &line.text[..line.text.len() - rest.len()];
    }
    line.text.len() < whole.len()
}

/// The end of a comment such as `; (%base, %derived)` or `; preds = %a, %b` that mail has wrapped.
fn remove_wrapped_comment(line: &mut Line, previous: &str) -> bool {
    let is_open = previous.rsplit_once(';').is_some_and(|(_, comment)| match comment.trim() {
        "" | "preds" => true,
        text => text.starts_with(['(', 'p']) && text.ends_with([',', '=']),
    });
    let is_list = |token: Token| {
        token.kind == Kind::Local
            || matches!(token.text(line.text), "," | "(" | ")" | "=" | "preds")
    };
    let is_rest = is_open && line.text.contains('%') && tokens(line.text).all(is_list);
    if is_rest {
        line.class = Some(Class::Blank);
    }
    is_rest
}

/// Backticks, tags or a pointing arrow that share a line with IR.
fn remove_markup(line: &mut Line) -> bool {
    fn opening(input: &str) -> IResult<&str, usize, ()> {
        let element = (alt((tag("<pre"), tag("<code"))), take_while(|next| next != '>'), char('>'));
        let arrow = alt((tag("=>"), tag("-->"), tag("->"), tag("→")));
        many1_count(alt((recognize(element), tag("`"), tag("[code]"), arrow))).parse(input)
    }
    let whole = line.text;
    if let Some((left, right)) = whole.split_once("```").filter(|_| !whole.contains(';')) {
        match classify(left) {
            Class::Foreign | Class::Label if classify(right).is_ir() => line.keep_suffix(right),
            Class::Foreign | Class::Blank => {}
            _ => line.text = left,
        }
    }
    let bold = whole.trim_start().strip_prefix("**");
    if let Some((rest, code)) =
        bold.and_then(|rest| Some((rest, rest.trim_end().strip_suffix("**")?)))
        && classify(code).is_ir()
    {
        line.keep_suffix(rest);
        line.text = code;
    }
    if let Ok((rest, _)) = opening(line.text.trim_start())
        && classify(rest).is_ir()
    {
        line.keep_suffix(rest);
    }
    let closings = ["`", "</pre>", "</code>", "[/code]"];
    let mut kept = line.text.trim_end();
    while let Some(rest) = closings.iter().find_map(|closing| kept.strip_suffix(closing)) {
        kept = rest;
    }
    if kept.len() < line.text.trim_end().len() && !kept.contains(';') && !kept.trim().is_empty() {
        line.text = kept;
    }
    line.text.len() < whole.len() && classify(line.text) != Class::Foreign
}

/// `// why`, `# why` or `<-- here`.
fn remove_remark(line: &mut Line) -> bool {
    const OPENINGS: [&str; 7] = ["//", "# ", "<-", "<=", "<<<", "←", "⬅"];
    if !line.text.bytes().any(|byte| matches!(byte, b'/' | b'#' | b'<' | 0xE2))
        || classify(line.text) == Class::Elision
    {
        return false;
    }
    let remark = tokens(line.text)
        .filter(|token| matches!(token.kind, Kind::Invalid | Kind::Mark))
        .map(|token| token.start as usize)
        .find(|&start| OPENINGS.iter().any(|opening| line.text[start..].starts_with(opening)));
    let code = remark.map(|start| &line.text[..start]);
    let code =
        code.filter(|&code| classify(code) != Class::Foreign && !line.text.starts_with("//---"));
    line.text = code.unwrap_or(line.text);
    code.is_some()
}
