//! Tells what one line is, from that line alone.

use crate::source::Span;
use crate::syntax::lexer::{Kind, Token, token_at, tokens};
use crate::syntax::parse::keywords;
use crate::syntax::spelling::closest;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Without its line break.
    pub text: &'a str,
    pub offset: usize,
    /// Set where a margin that is gone has decided it.
    pub class: Option<Class>,
    /// It lacks the margin of the IR around it, as a reply between quoted lines does.
    pub is_aside: bool,
    /// Its number shows that the lines before it are left out.
    pub follows_gap: bool,
}

impl<'a> Line<'a> {
    pub fn split(text: &'a str) -> Vec<Line<'a>> {
        let mut offset = 0;
        let line = |text: &'a str| {
            offset += text.len() + 1;
            Line {
                text,
                offset: offset - text.len() - 1,
                class: None,
                is_aside: false,
                follows_gap: false,
            }
        };
        let mut lines: Vec<_> = text.split(['\n', '\r']).map(line).collect();
        lines.retain(|line| !line.text.is_empty() || !text[..line.offset].ends_with('\r'));
        lines
    }

    pub fn keep_suffix(&mut self, suffix: &'a str) {
        self.offset += self.text.len() - suffix.len();
        self.text = suffix;
    }

    pub fn span(&self) -> Span {
        Span::new(self.offset, self.offset + self.text.len())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Nothing, or a comment.
    Blank,
    /// Begins with `define`.
    Header,
    /// Any other thing that a module holds.
    Statement,
    Instruction,
    Label,
    /// A closing brace alone.
    Close,
    /// IR's words and no others, so it may go on from the line before.
    Continuation,
    /// `...`, for lines that were left out.
    Elision,
    /// `@@ -1,3 +1,4 @@`
    Hunk,
    /// A fence, a rule or a banner.
    Divider,
    /// `^~~~`, under a line that a tool complains of.
    Caret,
    Foreign,
}

impl Class {
    pub fn is_ir(self) -> bool {
        matches!(self, Class::Header | Class::Statement | Class::Instruction)
    }
}

pub fn classify(line: &str) -> Class {
    // What `grep` puts between its finds. With a space, it begins a mail's signature.
    if line == "--" {
        return Class::Elision;
    }
    let line = line.trim();
    let first = token_at(line, 0);
    let second = token_at(line, first.end);
    let (word, next) = (first.text(line), second.text(line));
    match first.kind {
        _ if is_divider(line) => Class::Divider,
        _ if is_elision(line) => Class::Elision,
        Kind::End => Class::Blank,
        Kind::Label if second.kind == Kind::End => Class::Label,
        // `entry: ret void`, but not `Use: ret void` or `error: ret void`.
        Kind::Label
            if word.starts_with(char::is_lowercase)
                && !matches!(word, "error:" | "warning:" | "note:")
                && second.kind != Kind::Label
                && classify(&line[word.len()..]) == Class::Instruction =>
        {
            Class::Instruction
        }
        Kind::Word => by_keyword(line, word, second).unwrap_or_else(|| by_vocabulary(line)),
        Kind::Local if next == "=" && token_at(line, second.end).text(line) != "type" => {
            Class::Instruction
        }
        Kind::Record if next == "(" => Class::Instruction,
        // A debugger numbers its results so.
        Kind::Comdat
            if next == "=" && word[1..].parse::<u32>().is_ok() && !line.contains("comdat") =>
        {
            Class::Foreign
        }
        Kind::Local
        | Kind::Global
        | Kind::Comdat
        | Kind::MetadataName
        | Kind::MetadataNumber
        | Kind::Summary
            if next == "=" =>
        {
            statement(line)
        }
        Kind::Mark if word == "}" && second.kind == Kind::End => Class::Close,
        _ if line.contains('^') && line.chars().all(|mark| "^~| ".contains(mark)) => Class::Caret,
        _ => by_vocabulary(line),
    }
}

/// A slip of the hand must not make a line pass for prose, so near misses count too.
fn by_keyword(line: &str, word: &str, second: Token) -> Option<Class> {
    let next = second.text(line);
    let is_like =
        |keyword| word.eq_ignore_ascii_case(keyword) || closest(word, [keyword]).is_some();
    let has_prototype = || {
        let name = tokens(line).find(|token| token.kind == Kind::Global);
        name.is_some_and(|name| token_at(line, name.end).text(line) == "(")
    };
    let has_sigil = || tokens(line).any(|token| matches!(token.kind, Kind::Local | Kind::Global));
    let is_all_ir = || by_vocabulary(line) == Class::Continuation;
    let opens_function = |keyword| {
        word == keyword && is_all_ir()
            || is_like(keyword)
                && has_prototype()
                && (word == keyword || keywords::is_vocabulary(next))
    };
    Some(match word {
        _ if keywords::is_opcode(word) => {
            let is_typed = keywords::is_type(next) && has_sigil();
            (is_typed || is_all_ir() && (second.kind != Kind::End || word == "unreachable"))
                .then_some(Class::Instruction)?
        }
        _ if opens_function("define") => Class::Header,
        _ if opens_function("declare") => Class::Statement,
        _ if is_like("attributes") && second.kind == Kind::Group => statement(line),
        _ if matches!(
            (word, next),
            ("target", "triple" | "datalayout") | ("source_filename", "=") | ("module", "asm")
        ) =>
        {
            Class::Statement
        }
        _ if keywords::is_type(next) && !keywords::is_vocabulary(word) => {
            closest(word, keywords::all().filter(|known| keywords::is_opcode(known)))
                .filter(|_| by_vocabulary(&line[word.len()..]) == Class::Continuation)
                .map(|_| Class::Instruction)?
        }
        _ => return None,
    })
}

/// Whether it holds something like `i64 %n`.
pub fn has_operand(line: &str) -> bool {
    let is_type =
        |token: Token| token.kind == Kind::AddressSpace || keywords::is_type(token.text(line));
    tokens(line)
        .zip(tokens(line).skip(1))
        .any(|(first, second)| is_type(first) && matches!(second.kind, Kind::Local | Kind::Global))
}

fn by_vocabulary(line: &str) -> Class {
    let is_ir = |token: Token| match token.kind {
        Kind::Word => keywords::is_vocabulary(token.text(line)),
        Kind::Label => matches!(token.text(line), "argmem:" | "inaccessiblemem:" | "errnomem:"),
        kind => kind != Kind::Invalid,
    };
    if tokens(line).all(is_ir) { Class::Continuation } else { Class::Foreign }
}

fn is_divider(line: &str) -> bool {
    const OPENINGS: [&str; 13] = [
        "```",
        "~~~",
        "---",
        "===",
        "***",
        "___",
        "//---",
        "{code",
        "{noformat",
        "</",
        "Stack dump:",
        "; *** IR Dump",
        "; ModuleID",
    ];
    OPENINGS.iter().any(|opening| line.starts_with(opening)) && !line.contains('^')
        || line.strip_prefix(';').is_some_and(is_heading)
}

/// `Before:` and the like, which set two versions of a text apart.
pub fn is_heading(text: &str) -> bool {
    let word = text.trim().trim_end_matches(':');
    ["before", "after", "input", "output"].iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// The number in `; <label>:7`, which is how LLVM showed an unnamed block until version 9.
pub fn old_label(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix("; <label>:")?;
    rest.split(|next: char| !next.is_ascii_digit()).next().filter(|digits| !digits.is_empty())
}

/// `...`, `[...]`, `<snip>`, `... 20 more lines ...` and the like.
fn is_elision(line: &str) -> bool {
    const WORDS: [&str; 8] =
        ["snip", "omitted", "elided", "truncated", "skipped", "more", "cut", "etc"];
    let comment = [";", "//", "/*", "#"].iter().find_map(|sign| line.strip_prefix(sign));
    if comment.is_some_and(|text| text.trim_end_matches("*/").trim() == "...") {
        return true;
    }
    let code = line.split(';').next().unwrap_or_default().trim_end();
    let inside = code.trim_start_matches(['[', '(', '<', '-', ' ']);
    let is_remark = inside.len() < code.len()
        && !inside.contains(['%', '@', '"'])
        && inside
            .split(|next: char| !next.is_alphabetic())
            .any(|word| WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)));
    // `...) @f(` goes on with a type that a mail program has wrapped.
    let is_dots = (inside == "." || inside.starts_with("..") || inside.starts_with(". . ."))
        && !code.starts_with("...)")
        && !code.ends_with([':', '}']);
    is_dots || is_remark || code == "etc."
}

/// One that is cut short, as `attributes #0 = { nounwind ... }`, tells no more than its absence.
fn statement(line: &str) -> Class {
    let is_gap = |dots: Token| {
        dots.text(line) == "..."
            && (line.starts_with('!') || token_at(line, dots.end).text(line) != ")")
    };
    let is_cut_short = line.contains("...") && tokens(line).any(is_gap);
    if is_cut_short { Class::Elision } else { Class::Statement }
}
