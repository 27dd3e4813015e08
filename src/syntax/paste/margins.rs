//! Takes off what stands beside every line of the IR: mail quotes, line numbers, the prefixes of a
//! log, and the marks of a diff.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while, take_while_m_n};
use nom::character::complete::{char, digit1, one_of, satisfy, space0, space1};
use nom::combinator::{eof, not, opt, recognize, verify};
use nom::multi::{many_till, many1_count};
use nom::{IResult, Parser};

use super::lines::{Class, Line, classify};
use super::prefixes::{Prefix, ir_start, is_plainly_ir};
use crate::syntax::COMMENT_KEY;
use crate::syntax::assumptions::Assumption;

type Margin = fn(&str) -> IResult<&str, (), ()>;

/// Gives each kind of margin that was found, with the offset of its first line.
pub fn remove(lines: &mut [Line]) -> Vec<(Assumption, usize)> {
    let margins: [(Margin, _); 3] = [
        (log_prefix, Assumption::Margin),
        (mail_quote, Assumption::Quotes),
        (foreign_comment, Assumption::Margin),
    ];
    let mut found = Vec::from_iter(remove_line_ends(lines).map(|at| (Assumption::Margin, at)));
    found.extend(remove_lone_numbers(lines).map(|offset| (Assumption::Margin, offset)));
    if lines
        .iter()
        .all(|line| classify(line.text) != Class::Foreign && ir_start(line.text).is_none())
    {
        found.extend(remove_known(lines, own_comment).map(|offset| (Assumption::Margin, offset)));
    }
    let is_normal_diff = remove_normal_diff(lines);
    for (margin, assumption) in margins {
        let assumption = if is_normal_diff { Assumption::Diff } else { assumption };
        found.extend(remove_known(lines, margin).map(|offset| (assumption, offset)));
    }
    if !is_worth_removing(lines, line_number)
        && let Some(prefix) = Prefix::infer(lines)
    {
        let strip = |text| prefix.strip(text).filter(|_| !is_plainly_ir(text));
        found.extend(remove_margin(lines, strip).map(|offset| (Assumption::Margin, offset)));
    }
    if is_worth_removing(lines, line_number) {
        mark_gaps(lines);
        found.extend(remove_known(lines, line_number).map(|offset| (Assumption::Margin, offset)));
    }
    found.extend(remove_diff(lines).map(|offset| (Assumption::Diff, offset)));
    found
}

fn remove_known(lines: &mut [Line], margin: Margin) -> Option<usize> {
    let strip = |text| margin(text).ok().map(|(rest, ())| rest);
    is_worth_removing(lines, margin).then(|| remove_margin(lines, strip))?
}

/// Gives the offset of the first line that had it.
fn remove_margin<'a>(
    lines: &mut [Line<'a>],
    strip: impl Fn(&'a str) -> Option<&'a str>,
) -> Option<usize> {
    let (mut first, mut is_behind_margin) = (None, false);
    for line in lines {
        match strip(line.text) {
            Some(rest) => {
                (first, is_behind_margin) = (first.or(Some(line.offset)), true);
                line.keep_suffix(rest);
            }
            None if classify(line.text).is_ir() => is_behind_margin = false,
            None => line.is_aside |= is_behind_margin,
        }
    }
    first
}

/// What `cat -A`, a table's border or a string of many lines puts at the end of most lines with IR.
fn remove_line_ends(lines: &mut [Line]) -> Option<usize> {
    const SAMPLES: usize = 1000;
    const ENDS: [&str; 8] = ["^M$", "$", "^M", "│", "|", "\\n\\", "\\n", "\\"];
    let has_sigil = |line: &&Line| memchr::memchr2(b'%', b'@', line.text.as_bytes()).is_some();
    let with_ir = || lines.iter().filter(has_sigil).take(SAMPLES);
    let is_common = |end: &&str| {
        with_ir().filter(|line| line.text.trim_end().ends_with(end)).count() * 2 > with_ir().count()
    };
    let (end, first) = (ENDS.into_iter().find(is_common)?, with_ir().next()?.offset);
    for line in lines {
        line.text = line.text.trim_end().strip_suffix(end).unwrap_or(line.text);
    }
    Some(first)
}

/// Line numbers that have each got a line of their own, as when a web page's table is copied.
fn remove_lone_numbers(lines: &mut [Line]) -> Option<usize> {
    let number = |line: &Line| line.text.trim().parse::<u32>().ok().map(u64::from);
    let numbers: Vec<_> = lines.iter().filter_map(number).collect();
    if numbers.len() < 3 || numbers.windows(2).any(|pair| pair[0] + 1 != pair[1]) {
        return None;
    }
    let first = lines.iter().find(|line| number(line).is_some())?.offset;
    for line in lines.iter_mut().filter(|line| number(line).is_some()) {
        line.class = Some(Class::Blank);
    }
    Some(first)
}

fn number_of(text: &str) -> Option<u64> {
    let margin = &text[..text.len() - line_number(text).ok()?.0.len()];
    margin.rsplit(|next: char| !next.is_ascii_digit()).find(|part| !part.is_empty())?.parse().ok()
}

/// Where the numbers jump, as in what `grep` finds, lines are left out.
fn mark_gaps(lines: &mut [Line]) {
    let mut last = None;
    for line in lines {
        let Some(number) = number_of(line.text) else { continue };
        line.follows_gap = last.replace(number).is_some_and(|last| number.abs_diff(last) > 1);
    }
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
    match lines.iter().filter(behind).count() {
        0 => false,
        count => margin(">").is_ok() || count > lines.iter().filter(bare).count(),
    }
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

/// IR that is all commented out, or that stands in a test's `; CHECK:` lines.
fn own_comment(input: &str) -> IResult<&str, (), ()> {
    let check = (tag("CHECK"), take_till(|next| next == ':'), char(':'));
    (space0, char(';'), space0, not(tag(COMMENT_KEY)), opt(check)).map(drop).parse(input)
}

/// `12`, `12:`, `12.`, `12-` or `12 |`, perhaps after the name of a file.
fn line_number(input: &str) -> IResult<&str, (), ()> {
    // Most lines are indented code, and are told at once.
    not((space1, satisfy(|first| !first.is_ascii_digit()))).parse(input)?;
    let file = (take_till1(|next| next == ':' || next == ' '), char(':'), digit1, char(':'));
    let numbered = || (char('-'), digit1, char('-'));
    let name = many_till(satisfy(|next| !" :;\"%@".contains(next)).map(drop), numbered());
    let context = verify(recognize(name), |margin: &str| margin.contains('.'));
    let separator = alt((recognize((space0, one_of("|│:."))), tag("-"), space1, eof));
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
            // The diff of a merge has a mark for each parent.
            line.keep_suffix(rest.trim_start_matches('+'));
        }
    }
    Some(first)
}
