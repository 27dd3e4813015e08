//! Puts together a module of some functions, as they stand at one point of a log, and what they need.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::groups::Translator;
use super::listing::{group_of, has_body, header};
use super::replay::Module;
use crate::ir::IndexSet;
use crate::syntax::lexer::{Kind, Token, token_at, tokens};

/// Attachments whose node is always `!{}`. The judges look at no others.
const MARKERS: [&str; 3] = ["!is_base_value", "!invariant.load", "!invariant.group"];
/// Fields of debug info that lead to all the rest of it.
const LISTS: [&str; 6] =
    ["enums:", "globals:", "imports:", "retainedTypes:", "retainedNodes:", "elements:"];
const NAMED_METADATA: [&str; 2] = ["!llvm.dbg.cu", "!llvm.module.flags"];
const LINKAGES: [&str; 7] =
    ["private", "internal", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr"];

pub struct Excerpt {
    pub text: String,
    /// The functions whose bodies it holds.
    pub bodies: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Extent {
    /// How many of the functions that the chosen ones lead to keep their bodies, the nearest first.
    pub callees: usize,
    /// Whether the chosen ones keep their metadata.
    pub metadata: bool,
}

struct Writer<'a> {
    module: &'a Module,
    wanted: IndexSet<&'a str>,
    groups: IndexSet<Option<String>>,
}

pub fn excerpt<'a>(module: &'a Module, chosen: &[&'a str], extent: Extent) -> Excerpt {
    let wanted = IndexSet::from_iter(chosen.iter().copied());
    let mut writer = Writer { module, wanted, groups: IndexSet::default() };
    let [mut types, mut code, mut nodes] = [const { String::new() }; 3];
    let (mut bodies, mut next) = (Vec::new(), 0);
    while let Some(&name) = writer.wanted.get_index(next) {
        let metadata = extent.metadata && (next < chosen.len() || name.starts_with('!'));
        next += 1;
        let Some(text) = module.body(name).or(module.listing.get(name)) else { continue };
        if name.starts_with('!') {
            writer.wanted.extend(NAMED_METADATA);
        }
        let out = match name.as_bytes()[0] {
            b'%' | b'$' => &mut types,
            b'!' => &mut nodes,
            _ => &mut code,
        };
        let has_room = bodies.len() < chosen.len().saturating_add(extent.callees);
        let keeps_body = has_room && module.body(name).is_some();
        bodies.extend(keeps_body.then(|| name.to_owned()));
        writer.entity(out, name, text, keeps_body, metadata);
    }
    let mut groups = String::new();
    for (number, group) in writer.groups.iter().enumerate() {
        group.iter().for_each(|group| _ = writeln!(groups, "attributes #{number} = {{ {group} }}"));
    }
    let parts = [module.listing.targets().collect(), types, code, groups, nodes];
    let parts =
        Vec::from_iter(parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty()));
    Excerpt { text: parts.join("\n\n") + "\n", bodies }
}

impl<'a> Writer<'a> {
    fn entity(
        &mut self,
        out: &mut String,
        name: &str,
        text: &'a str,
        keeps_body: bool,
        metadata: bool,
    ) {
        let module = self.module;
        let translator =
            module.newer.contains_key(name).then(|| Translator::new(&module.listing, name, text));
        let attributes = |line: &str, group: &str| match &translator {
            None => module.listing.attributes(group).map(Into::into),
            Some(it) if line.starts_with("define") => Some(it.of_function()),
            Some(it) => it.of_call(line, group, module.call_groups()).map(Into::into),
        };
        if has_body(text) && !keeps_body {
            let line = header(text);
            let prototype =
                self.line(name, &line["define".len()..end_of_parameters(line)], false, &attributes);
            let words = prototype.split(' ').skip(1).skip_while(|word| LINKAGES.contains(word));
            let group = group_of(line).map(|group| self.group(attributes(line, group)));
            _ = writeln!(
                out,
                "declare {}{}\n",
                Vec::from_iter(words).join(" "),
                group.unwrap_or_default()
            );
            return;
        }
        // The numbers of nodes, too, hold for one dump only.
        let keeps_nodes = metadata && translator.is_none();
        let older = module.listing.get(name).filter(|_| metadata && !keeps_nodes);
        let locations = older.map(locations).unwrap_or_default();
        for line in text
            .lines()
            .filter(|line| !line.starts_with(';') && (keeps_nodes || !is_about_nodes(line)))
        {
            let mut copy = self.line(name, line, keeps_nodes, &attributes);
            if let Some(&Some(node)) = older.and_then(|_| locations.get(&*identity(line)?)) {
                self.wanted.insert(node);
                let end = tokens(&copy).last().unwrap_or(token_at("", 0));
                match line.starts_with("define") {
                    true => copy.insert_str(end.start as usize, &format!("!dbg {node} ")),
                    false => copy.insert_str(end.end as usize, &format!(", !dbg {node}")),
                }
            }
            out.extend([&copy, "\n"]);
        }
        out.extend(name.starts_with('@').then_some('\n'));
    }

    /// With the space before it.
    fn group(&mut self, attributes: Option<String>) -> String {
        match attributes.as_deref() {
            Some("") => String::new(),
            _ => format!(" #{}", self.groups.insert_full(attributes).0),
        }
    }

    /// Copies a line of the entity `owner`, and notes what it names.
    fn line(
        &mut self,
        owner: &str,
        line: &'a str,
        keeps_nodes: bool,
        attributes: &dyn Fn(&str, &str) -> Option<String>,
    ) -> String {
        let listing = &self.module.listing;
        edited(line, |token, previous| {
            let text = token.text(line);
            match token.kind {
                Kind::Group => return Some((token, self.group(attributes(line, text)))),
                Kind::MetadataNumber if !keeps_nodes => {
                    return Some(without_node(line, token, previous));
                }
                Kind::MetadataNumber if LISTS.contains(&previous.text(line)) => {
                    return Some((previous, String::new()));
                }
                Kind::Global | Kind::Comdat | Kind::MetadataNumber => _ = self.wanted.insert(text),
                Kind::Local if listing.get(text).is_some() => _ = self.wanted.insert(text),
                Kind::Word if text == "comdat" && owner.starts_with('@') => {
                    let own = listing.get(&owner.replacen('@', "$", 1));
                    self.wanted.extend(own.map(|line| token_at(line, 0).text(line)));
                }
                _ => {}
            }
            None
        })
    }
}

/// `edit` is given each token and the one before it. It may name one of the two, from which the text
/// is then replaced, with the space before it and, if nothing takes its place, the comma.
fn edited(line: &str, mut edit: impl FnMut(Token, Token) -> Option<(Token, String)>) -> String {
    let (mut out, mut copied, mut previous) =
        (String::with_capacity(line.len()), 0, token_at("", 0));
    for token in tokens(line) {
        if let Some((first, replacement)) = edit(token, previous) {
            let kept = line[copied..(first.start as usize).max(copied)].trim_end();
            out += if replacement.is_empty() { kept.trim_end_matches(',') } else { kept };
            out += &replacement;
            copied = token.end as usize;
        }
        previous = token;
    }
    out + &line[copied..]
}

fn without_node(line: &str, node: Token, previous: Token) -> (Token, String) {
    match previous.kind == Kind::MetadataName && !MARKERS.contains(&previous.text(line)) {
        true => (previous, String::new()),
        false => (node, " !{}".into()),
    }
}

/// Whether it says nothing without its metadata.
fn is_about_nodes(line: &str) -> bool {
    let callees = ["@llvm.dbg.", "@llvm.experimental.noalias.scope.decl"];
    line.trim_start().starts_with("#dbg_")
        || (line.contains("(metadata ") && callees.iter().any(|it| line.contains(it)))
}

fn end_of_parameters(header: &str) -> usize {
    let mut depth = 0;
    let last = tokens(header).skip_while(|token| token.kind != Kind::Global).find(|token| {
        depth += i32::from(token.text(header) == "(") - i32::from(token.text(header) == ")");
        depth == 0 && token.kind != Kind::Global
    });
    last.map_or(header.len(), |token| token.end as usize)
}

/// A line without what differs between two dumps of the same code.
pub fn plain_line(line: &str) -> String {
    let end = tokens(line).last().map_or(0, |last| last.end as usize);
    let code = if is_about_nodes(line) { "" } else { &line[..end] };
    edited(code, |token, previous| match token.kind {
        Kind::Group => Some((token, String::new())),
        Kind::MetadataNumber => Some(without_node(code, token, previous)),
        _ => None,
    })
}

/// What tells an instruction in another version of its function. Numbered values do not.
fn identity(line: &str) -> Option<String> {
    let is_numbered =
        |token: Token| token.kind == Kind::Local && token.text(line)[1..].parse::<u32>().is_ok();
    let first = token_at(line, 0);
    match first.kind {
        _ if line.starts_with("define") => Some("define".into()),
        // What goes on in the next line has its metadata there.
        _ if line.contains(" invoke ") || line.contains(" landingpad ") => None,
        Kind::Local if !is_numbered(first) => Some(first.text(line).into()),
        Kind::Word if !tokens(line).any(is_numbered) => {
            Some(plain_line(line).replace("tail call ", "call "))
        }
        _ => None,
    }
}

/// The `!dbg` of each instruction, or `None` if several look alike.
fn locations(function: &str) -> FxHashMap<String, Option<&str>> {
    let mut found = FxHashMap::default();
    for line in function.lines().filter(|line| !is_about_nodes(line)) {
        let node = line.split_once(" !dbg ").map(|(_, rest)| token_at(rest, 0).text(rest));
        if let Some(identity) = node.and_then(|_| identity(line)) {
            found.entry(identity).and_modify(|it| *it = None).or_insert(node);
        }
    }
    found
}
