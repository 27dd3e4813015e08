//! Finds the parts of a dump by the way LLVM lays them out, without parsing it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::ir::IndexMap;
use crate::syntax::lexer::{Kind, token_at, tokens};

#[derive(Default)]
pub struct Listing {
    pub text: String,
    /// The file that its module came from, if it shows a module.
    pub source: Option<String>,
    /// It breaks off, or another thread wrote into it. Only its whole functions count.
    pub is_broken: bool,
    targets: Vec<Range<usize>>,
    /// Types, globals, comdats and named metadata, by their names with the sign.
    entities: IndexMap<String, Range<usize>>,
    /// Attribute groups and metadata nodes, by their sign and number.
    numbered: FxHashMap<(u8, u32), Range<usize>>,
}

fn numbered(name: &str) -> Option<(u8, u32)> {
    let sign = name.bytes().next().filter(|sign| b"#!".contains(sign))?;
    Some((sign, name[1..].parse().ok()?))
}

fn first_global(line: &str) -> Option<&str> {
    tokens(line).find(|token| token.kind == Kind::Global).map(|token| token.text(line))
}

/// Whether the text of an entity is a function with its body.
pub fn has_body(entity: &str) -> bool {
    entity.ends_with("\n}\n")
}

/// The line of a function that begins with `define` or `declare`.
pub fn header(function: &str) -> &str {
    function.lines().find(|line| !line.starts_with(';')).unwrap_or_default()
}

pub fn group_of(line: &str) -> Option<&str> {
    memchr::memchr(b'#', line.as_bytes())?;
    tokens(line).find(|token| token.kind == Kind::Group).map(|token| token.text(line))
}

impl Listing {
    pub fn new(text: String) -> Listing {
        let mut listing = Listing::default();
        let (mut open, mut comment, mut start, mut last_group) = (None, None, 0, None);
        for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
            let (line, whole) = (&text[start..end], start..end + 1);
            let with_comment = comment.take().unwrap_or(start)..end + 1;
            start = end + 1;
            let word = match line.bytes().next() {
                None | Some(b' ') => continue,
                _ => line.split(' ').next().unwrap_or_default(),
            };
            match word {
                "define" | "declare" => {
                    listing.is_broken |= open.take().is_some();
                    last_group = last_group.max(group_of(line).and_then(numbered));
                    let Some(name) = first_global(line) else { continue };
                    match word {
                        "define" => open = Some((name, with_comment.start)),
                        _ => _ = listing.entities.insert(name.into(), with_comment),
                    }
                }
                "}" => {
                    let function = open.take().map(|(name, from)| (name.to_owned(), from..end + 1));
                    listing.entities.extend(function);
                }
                _ if open.is_some() => {}
                ";" if line.starts_with("; Function Attrs:") => comment = Some(whole.start),
                ";" | "source_filename" => {
                    let is_named = word != ";" || line.starts_with("; ModuleID = ");
                    if let Some((_, name)) = line.split_once(" = ").filter(|_| is_named) {
                        listing.source = Some(name.trim_matches(['\'', '"']).to_owned());
                    }
                }
                "target" => listing.targets.push(whole),
                "attributes" => {
                    listing.numbered.extend(group_of(line).and_then(numbered).zip(Some(whole)))
                }
                _ if line.starts_with(['%', '@', '$', '!']) => {
                    let name = token_at(line, 0).text(line);
                    match numbered(name) {
                        _ if !line[name.len()..].starts_with(" = ") => {}
                        Some(number) => _ = listing.numbered.insert(number, whole),
                        None => _ = listing.entities.insert(name.into(), whole),
                    }
                }
                _ => {}
            }
        }
        let lacks_groups = last_group.is_some_and(|group| !listing.numbered.contains_key(&group));
        listing.is_broken |= open.is_some() || (listing.source.is_some() && lacks_groups);
        Listing { text, ..listing }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let range =
            numbered(name).map_or_else(|| self.entities.get(name), |it| self.numbered.get(&it));
        Some(&self.text[range?.clone()])
    }

    /// What stands between the braces of the group `#7`.
    pub fn attributes(&self, group: &str) -> Option<&str> {
        Some(self.get(group)?.split_once('{')?.1.rsplit_once('}')?.0.trim())
    }

    pub fn targets(&self) -> impl Iterator<Item = &str> {
        self.targets.iter().map(|range| &self.text[range.clone()])
    }

    /// The name and the text of each function that has a body.
    pub fn definitions(&self) -> impl Iterator<Item = (&str, &str)> {
        let all = self.entities.iter().map(|(name, range)| (&**name, &self.text[range.clone()]));
        all.filter(|(_, text)| has_body(text))
    }
}
