//! Takes off what stands beside the IR in a line: mail quotes, line numbers, the marks of a diff,
//! markup, and remarks.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_until, take_while, take_while_m_n};
use nom::character::complete::{char, digit1, one_of, satisfy, space0, space1};
use nom::combinator::{eof, opt, recognize, verify};
use nom::multi::many1_count;
use nom::{IResult, Parser};

use super::lines::{Class, Line, classify};
use crate::syntax::assumptions::Assumption;
use crate::syntax::lexer::{Kind, Token, tokens};

type Margin = fn(&str) -> IResult<&str, (), ()>;

/// Gives each kind of margin that was found, with the offset of its first line.
pub fn remove(lines: &mut [Line]) -> Vec<(Assumption, usize)> {
    let margins: [(Margin, _); 4] = [
        (log_prefix, Assumption::Margin),
        (mail_quote, Assumption::Quotes),
        (foreign_comment, Assumption::Margin),
        (line_number, Assumption::Margin),
    ];
    let mut found = Vec::new();
    let is_normal_diff = remove_normal_diff(lines);
    for (margin, assumption) in margins {
        let reveals_ir = |line: &&Line| margin(line.text).is_ok_and(|(rest, ())| holds_ir(rest));
        let Some(first) = lines.iter().find(reveals_ir) else { continue };
        if is_worth_removing(lines, margin) {
            found.push((if is_normal_diff { Assumption::Diff } else { assumption }, first.offset));
            let mut is_behind_margin = false;
            for line in lines.iter_mut() {
                match margin(line.text) {
                    Ok((rest, ())) => {
                        line.keep_suffix(rest);
                        is_behind_margin = true;
                    }
                    Err(_) if classify(line.text).is_ir() => is_behind_margin = false,
                    Err(_) => line.is_aside |= is_behind_margin,
                }
            }
        }
    }
    found.extend(remove_diff(lines).map(|offset| (Assumption::Diff, offset)));
    let mut previous = "";
    for line in lines {
        if remove_wrapped_comment(line, previous) | remove_markup(line) | remove_remark(line) {
            found.push((Assumption::Remarks, line.offset));
        }
        previous = line.text;
    }
    found
}

/// Whether `text` is IR, perhaps behind further margins.
fn holds_ir(text: &str) -> bool {
    let bare = text.trim_start_matches(['>', ' ', '+', '-']);
    classify(bare).is_ir() || line_number(bare).is_ok_and(|(rest, ())| classify(rest).is_ir())
}

/// A label such as `7:` looks like a line number, and `// ret void` may be a line that is switched
/// off. So unless it is a quote, a margin must be on most lines that hold IR.
fn is_worth_removing(lines: &[Line], margin: Margin) -> bool {
    let behind = |line: &&Line| margin(line.text).is_ok_and(|(rest, ())| holds_ir(rest));
    let bare = |line: &&Line| margin(line.text).is_err() && classify(line.text).is_ir();
    margin(">").is_ok() || lines.iter().filter(behind).count() > lines.iter().filter(bare).count()
}

fn mail_quote(input: &str) -> IResult<&str, (), ()> {
    let capital = satisfy(|first| first.is_ascii_uppercase());
    let initials = opt((capital, take_while_m_n(0, 11, |next: char| next.is_ascii_alphabetic())));
    (many1_count((space0, initials, char('>'))), opt(char(' '))).map(drop).parse(input)
}

/// What build servers, test runners and loggers put first: times, `[INFO]`, `#12 0.53`, `# |`.
fn log_prefix(input: &str) -> IResult<&str, (), ()> {
    let is_time = |next: char| next.is_ascii_digit() || "-T:.".contains(next);
    let time = recognize((take_while_m_n(8, 40, is_time), opt(char('Z'))));
    let is_plain = |next: char| !"[]%@\"".contains(next);
    let level =
        recognize((char('['), satisfy(char::is_alphanumeric), take_while(is_plain), char(']')));
    let stage = recognize((char('#'), digit1, space1, digit1, char('.'), digit1));
    let cargo = recognize((space0, tag("cargo:warning=")));
    let time =
        verify(time, |time: &str| time.matches([':', '-']).count() >= 2 && !time.ends_with('-'));
    let part = alt((time, level, stage, cargo, tag("# |")));
    many1_count((part, opt(char(' ')))).map(drop).parse(input)
}

/// IR that is quoted in a comment of another language, or behind a bar.
fn foreign_comment(input: &str) -> IResult<&str, (), ()> {
    let sign = alt((tag("///"), tag("//"), tag("#"), tag("*"), tag("|")));
    (space0, sign, alt((tag(" "), eof))).map(drop).parse(input)
}

/// `12`, `12:`, `12.` or `12 |`, perhaps after the name of a file.
fn line_number(input: &str) -> IResult<&str, (), ()> {
    let file = (take_till1(|next| next == ':' || next == ' '), char(':'), digit1, char(':'));
    let context = (take_until(".ll-"), tag(".ll-"), digit1, char('-'));
    let separator = alt((recognize((space0, one_of("|│:."))), space1, eof));
    alt((file.map(drop), context.map(drop), (space0, digit1, separator).map(drop))).parse(input)
}

fn marked<'a>(line: &Line<'a>, marks: &[char]) -> Option<&'a str> {
    line.text.trim_start_matches(' ').strip_prefix(marks)
}

/// Drops the old side of a diff in the format with `<` and `>`. What is left looks like a quote.
fn remove_normal_diff(lines: &mut [Line]) -> bool {
    let is_old =
        |line: &Line| line.text.strip_prefix("< ").is_some_and(|rest| classify(rest).is_ir());
    let is_diff = lines.iter().any(is_old);
    for line in lines.iter_mut().filter(|line| is_diff && line.text.starts_with('<')) {
        line.class = Some(Class::Blank);
    }
    is_diff
}

/// Keeps the new side of a unified diff, and gives the offset of its first marked line.
fn remove_diff(lines: &mut [Line]) -> Option<usize> {
    let is_hunk = |line: &Line| line.text.trim_start().starts_with("@@");
    let is_change =
        |line: &Line| marked(line, &['+', '-']).is_some_and(|rest| classify(rest).is_ir());
    let first = lines.iter().find(|line| is_hunk(line) || is_change(line))?.offset;
    for line in lines {
        let is_heading =
            ["+++ ", "--- ", "diff -", "Index: "].iter().any(|start| line.text.starts_with(start));
        if is_hunk(line) {
            line.class = Some(Class::Hunk);
        } else if is_heading || line.text.trim_end() == "--" {
            line.class = Some(Class::Divider);
        } else if marked(line, &['-', '\\']).is_some() {
            line.class = Some(Class::Blank);
        } else if let Some(rest) = marked(line, &['+']) {
            line.keep_suffix(rest);
        }
    }
    Some(first)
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

/// `// why`, `# why`, `<-- here`, or `, ...` for an alignment and metadata.
fn remove_remark(line: &mut Line) -> bool {
    if let Some(code) = line.text.trim_end().strip_suffix(", ...")
        && code.matches('(').count() == code.matches(')').count()
        && classify(code) == Class::Instruction
    {
        line.text = code;
        return true;
    }
    const OPENINGS: [&str; 7] = ["//", "# ", "<-", "<=", "<<<", "←", "⬅"];
    if !line.text.bytes().any(|byte| matches!(byte, b'/' | b'#' | b'<' | 0xE2)) {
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
