//! Works out a margin of any kind from what the lines with IR have in front of it.

use rustc_hash::FxHashMap;

use super::lines::{Class, Line, classify};
use crate::syntax::lexer::{Kind, token_at};
use crate::syntax::parse::keywords;

/// How many words, marks and bracketed remarks a margin may have.
const MAX_ATOMS: usize = 40;

/// What a margin has at one of its places.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Part<'a> {
    /// The same word in every line.
    Literal(&'a str),
    /// Any word with a digit.
    Numbered,
    Word,
    /// Anything in brackets.
    Group,
    Mark(char),
}

impl<'a> Part<'a> {
    /// The parts that `atom` fits, from the narrowest to the widest.
    fn fitting(atom: &'a str) -> [Part<'a>; 2] {
        match atom.chars().next().unwrap_or_default() {
            '[' | '(' if atom.len() > 1 => [Part::Group; 2],
            _ if atom.contains(|next: char| next.is_ascii_digit()) => [Part::Numbered, Part::Word],
            first if is_in_word(first) => [Part::Literal(atom), Part::Word],
            // `grep` has one for the lines that match, and the other for those around them.
            '-' | ':' => [Part::Mark(':'); 2],
            mark => [Part::Mark(mark); 2],
        }
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_./\\^".contains(character)
}

/// The next word, mark or bracketed remark, and what follows it. IR and strings are none.
fn atom(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let group = |close| text.find([close, '%', '"']).filter(|&end| text[end..].starts_with(close));
    let len = match text.chars().next()? {
        '%' | '"' | '\'' | ';' => return None,
        '[' => group(']').map_or(1, |end| end + 1),
        '(' => group(')').map_or(1, |end| end + 1),
        first if is_in_word(first) => text.find(|next| !is_in_word(next)).unwrap_or(text.len()),
        mark => mark.len_utf8(),
    };
    Some(text.split_at(len))
}

/// Stricter than [`classify`], since it is tried at many places in a line of prose.
pub fn is_plainly_ir(text: &str) -> bool {
    let first = token_at(text, 0);
    let word = first.text(text);
    let may_open = match first.kind {
        Kind::Word if keywords::is_opcode(word) => word == "ret" || text.contains(['%', '@']),
        Kind::Word => keywords::opens_statement(word),
        kind => matches!(kind, Kind::Local | Kind::Global | Kind::MetadataNumber | Kind::Record),
    };
    may_open && classify(text).is_ir()
}

/// What stands in front of the IR in `line`, if it holds any.
pub fn ir_start(mut line: &str) -> Option<Vec<&str>> {
    let mut atoms = Vec::new();
    while !is_plainly_ir(line) {
        let (next, rest) = atom(line).filter(|_| atoms.len() < MAX_ATOMS)?;
        atoms.push(next);
        line = rest;
    }
    Some(atoms)
}

pub struct Prefix<'a>(Vec<Part<'a>>);

impl<'a> Prefix<'a> {
    /// The margin that most of the IR has, or else a whole function.
    pub fn infer(lines: &[Line<'a>]) -> Option<Prefix<'a>> {
        let is_bare = |atoms: &Vec<&str>| matches!(atoms[..], [] | ["+" | "-"]);
        let starts = |lines: &mut dyn Iterator<Item = &Line<'a>>| -> Vec<_> {
            lines
                .filter(|line| line.class.is_none())
                .filter_map(|line| ir_start(line.text))
                .collect()
        };
        let mut samples =
            starts(&mut lines.iter().filter(|line| !line.text.trim_start().starts_with('%')));
        samples.retain(|atoms| !is_bare(atoms));
        let bare = || starts(&mut lines.iter()).into_iter().filter(is_bare).count();
        let mut parts = Vec::new();
        while let Some(part) = shared_part(&mut samples, parts.len()) {
            parts.push(part);
        }
        let prefix = Prefix(parts);
        let behind = |line: &Line<'a>| prefix.strip(line.text).map(classify);
        let is_comment =
            matches!(prefix.0[..], [Part::Literal("//" | "///") | Part::Mark('#' | '*'), ..]);
        let hides_function = || lines.iter().any(|line| behind(line) == Some(Class::Header));
        let is_repeated = || {
            samples.len() > 1
                && lines.windows(2).any(|pair| pair.iter().all(|line| behind(line).is_some()))
        };
        let is_place =
            prefix.0.contains(&Part::Numbered) && matches!(prefix.0[..], [.., Part::Mark(_)]);
        let is_margin = prefix.is_telling()
            && (is_place || is_repeated())
            && (samples.len() > bare() || !is_comment && samples.len() > 2 && hides_function());
        is_margin.then_some(prefix)
    }

    /// Any word and a colon could as well be a label, or `Def:` and `Use:` in a message.
    fn is_telling(&self) -> bool {
        let is_plain = |part: &Part| matches!(part, Part::Word | Part::Mark(':'));
        !self.0.iter().all(is_plain) || self.0 == [Part::Mark(':'); 2]
    }

    pub fn strip<'t>(&self, line: &'t str) -> Option<&'t str> {
        self.0.iter().try_fold(line, |line, part| {
            let (next, rest) = atom(line)?;
            Part::fitting(next).contains(part).then_some(rest)
        })
    }
}

/// The narrowest part that four in five samples have at `index`. The others are dropped.
fn shared_part<'a>(samples: &mut Vec<Vec<&'a str>>, index: usize) -> Option<Part<'a>> {
    let fitting = |sample: &Vec<&'a str>| sample.get(index).map(|atom| Part::fitting(atom));
    let part = (0..2).find_map(|width| {
        let mut counts = FxHashMap::<_, usize>::default();
        samples
            .iter()
            .filter_map(fitting)
            .for_each(|parts| *counts.entry(parts[width]).or_default() += 1);
        let is_shared = |&(part, count): &(Part, usize)| match part {
            // What only most lines have may be the marks of a diff.
            Part::Mark('+' | ':') if index > 0 => count == samples.len(),
            _ => count * 5 >= samples.len() * 4,
        };
        counts.into_iter().find(is_shared).map(|(part, _)| part)
    })?;
    samples.retain(|sample| fitting(sample).is_some_and(|parts| parts.contains(&part)));
    Some(part)
}
