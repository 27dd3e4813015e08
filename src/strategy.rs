//! GC strategies as data: LLVM's five, and those that users define.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, Edit};
use crate::ir::{Function, FunctionView, Module, Type, TypeId, Types};
use crate::source::Span;
use crate::syntax::COMMENT_KEY;

const MAX_ADDRESS_SPACE: u32 = (1 << 24) - 1;
/// LLVM has five strategies of its own.
const BUILT_IN: usize = 5;
/// How many strategies the error for an unknown one lists, and compares its name with.
const MAX_LISTED: usize = 16;

/// A strategy cannot opt in to the rewrite without using statepoints, so these are all the cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statepoints {
    Unused,
    /// The front end writes them itself.
    Manual,
    Rewritten,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub name: String,
    pub statepoints: Statepoints,
    /// `None` if it cannot tell, in which case every pointer counts as managed.
    pub address_spaces: Option<Vec<u32>>,
    /// A word with any of these bits set is an integer. Only a described runtime has any.
    pub tag_mask: i64,
}

impl Strategy {
    /// What LLVM's safepoint verifier assumes, and what a name alone defines.
    pub fn standard(name: &str) -> Strategy {
        Strategy {
            name: name.into(),
            statepoints: Statepoints::Rewritten,
            address_spaces: Some(vec![1]),
            tag_mask: 0,
        }
    }

    /// Reads `NAME [addrspaces=1,3|unknown] [statepoints=yes|no] [rewrite=yes|no]`.
    pub fn parse(definition: &str) -> Result<Strategy, String> {
        let definition = definition.trim();
        let (name, settings) = match definition.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').ok_or("the name's closing quote is missing")?,
            None => definition.split_once(char::is_whitespace).unwrap_or((definition, "")),
        };
        if name.is_empty() || (name.contains('=') && !definition.starts_with('"')) {
            return Err("a strategy begins with its name, as in `toy-lang addrspaces=1,3`".into());
        }
        let mut strategy = Strategy::standard(name);
        let (mut uses_statepoints, mut opts_in) = (true, None);
        let words: Vec<_> = settings.split_whitespace().collect();
        for setting in words.join(" ").replace(", ", ",").split_whitespace() {
            match setting.split_once('=').unwrap_or((setting, "")) {
                ("addrspaces", "unknown") => strategy.address_spaces = None,
                ("addrspaces", list) => strategy.address_spaces = Some(address_spaces(list)?),
                ("statepoints", answer) => uses_statepoints = yes_or_no(setting, answer)?,
                ("rewrite", answer) => opts_in = Some(yes_or_no(setting, answer)?),
                _ => {
                    return Err(format!(
                        "expected `addrspaces=`, `statepoints=` or `rewrite=`, found `{setting}`"
                    ));
                }
            }
        }
        strategy.statepoints = match (uses_statepoints, opts_in) {
            (false, Some(true)) => {
                return Err(
                    "only a strategy that uses statepoints can opt in to the rewrite".into()
                );
            }
            (false, _) => Statepoints::Unused,
            (true, Some(false)) => Statepoints::Manual,
            (true, _) => Statepoints::Rewritten,
        };
        Ok(strategy)
    }

    /// The comment that defines it.
    pub fn comment(&self) -> String {
        let spaces = self.address_spaces.as_ref().map_or("unknown".into(), |spaces| {
            spaces.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
        });
        let statepoints = match self.statepoints {
            Statepoints::Unused => " statepoints=no",
            Statepoints::Manual => " rewrite=no",
            Statepoints::Rewritten => "",
        };
        comment(&self.name, &format!("addrspaces={spaces}{statepoints}"))
    }

    pub fn manages(&self, address_space: u32) -> bool {
        self.address_spaces.as_ref().is_none_or(|spaces| spaces.contains(&address_space))
    }

    /// A managed pointer or a vector of them: all that the rewrite can relocate.
    pub fn is_gc_type(&self, types: &Types, ty: TypeId) -> bool {
        types.address_space(ty).is_some_and(|space| self.manages(space))
    }

    /// Like [`Strategy::is_gc_type`], but structs and arrays that hold one count too.
    pub fn holds_gc_pointer(&self, types: &Types, ty: TypeId) -> bool {
        types.holds_pointer(ty, |space| self.manages(space))
    }
}

fn address_spaces(list: &str) -> Result<Vec<u32>, String> {
    let number = |text: &str| text.parse().ok().filter(|&space| space <= MAX_ADDRESS_SPACE);
    let spaces: Option<_> = list.split(',').map(number).collect();
    spaces.ok_or_else(|| {
        format!("expected address spaces such as `1,3`, or `unknown`, found `{list}`")
    })
}

fn yes_or_no(setting: &str, answer: &str) -> Result<bool, String> {
    match answer {
        "yes" | "true" => Ok(true),
        "no" | "false" => Ok(false),
        _ => Err(format!("expected `yes` or `no` in `{setting}`")),
    }
}

/// The strategies known to one module. Of two with one name, the later counts.
#[derive(Clone, Debug)]
pub struct Strategies {
    /// Each with the comment that defines it, if one does.
    all: Vec<(Strategy, Option<Span>)>,
    /// The place in `all` of the one that counts.
    by_name: FxHashMap<String, usize>,
    /// What a strategy that is still to be defined should manage.
    used_spaces: OnceLock<Vec<u32>>,
}

impl Default for Strategies {
    fn default() -> Self {
        Strategies::new([], []).0
    }
}

impl Strategies {
    /// LLVM's own, then those that `comments` define, then `extra`.
    pub fn new(
        comments: impl IntoIterator<Item = (Span, String)>,
        extra: impl IntoIterator<Item = Strategy>,
    ) -> (Strategies, Vec<Diagnostic>) {
        let without_statepoints = |name| Strategy {
            statepoints: Statepoints::Unused,
            address_spaces: None,
            ..Strategy::standard(name)
        };
        let rewritten = ["statepoint-example", "coreclr"].map(Strategy::standard);
        let others = ["erlang", "ocaml", "shadow-stack"].map(without_statepoints);
        let mut all = Vec::from_iter(rewritten.into_iter().chain(others).map(|it| (it, None)));
        let mut problems = Vec::new();
        for (span, definition) in comments {
            match Strategy::parse(&definition) {
                Ok(strategy) => all.push((strategy, Some(span))),
                Err(message) => problems.push(Diagnostic::error(Code::BadStrategy, span, message)),
            }
        }
        all.extend(extra.into_iter().map(|strategy| (strategy, None)));
        let by_name = all.iter().map(|(strategy, _)| strategy.name.clone()).zip(0..).collect();
        (Strategies { all, by_name, used_spaces: OnceLock::new() }, problems)
    }

    /// Like [`Strategies::new`], for a text that needs no cleaning up.
    #[cfg(any(feature = "cli", feature = "worker", test))]
    pub fn read(text: &str, extra: &[Strategy]) -> (Strategies, Vec<Diagnostic>) {
        let comments = crate::syntax::strategy_comments(text);
        Strategies::new(comments.map(|(span, it)| (span, it.to_owned())), extra.iter().cloned())
    }

    /// A line for each strategy that the user has defined, so that a printed module keeps them.
    pub fn comments(&self) -> String {
        let defined = self.all.iter().map(|(strategy, _)| strategy).enumerate().skip(BUILT_IN);
        defined
            .filter(|(index, it)| {
                self.by_name[&it.name] == *index && !it.name.contains(['\n', '\r'])
            })
            .map(|(_, strategy)| strategy.comment() + "\n")
            .collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Strategy, Option<Span>)> {
        self.all.iter()
    }

    pub fn get(&self, name: &str) -> Option<&Strategy> {
        self.by_name.get(name).map(|&index| &self.all[index].0)
    }

    /// `None` if the function names no strategy, or an unknown one.
    pub fn of(&self, view: FunctionView) -> Option<&Strategy> {
        self.get(&view.module.symbols[view.function.gc?.0])
    }

    /// The function's strategy, if it has a body and asks to be rewritten.
    pub fn rewriting(&self, view: FunctionView) -> Option<&Strategy> {
        let opts_in = |strategy: &&Strategy| strategy.statepoints == Statepoints::Rewritten;
        self.of(view).filter(opts_in).filter(|_| view.function.is_defined())
    }

    /// The error for a function whose strategy is not known.
    pub fn unknown(&self, view: FunctionView) -> Option<Diagnostic> {
        let (name, span) = view.function.gc.filter(|_| self.of(view).is_none())?;
        let name = &view.module.symbols[name];
        let names = || self.iter().map(|(known, _)| &known.name).take(MAX_LISTED);
        let more = (self.all.len() > MAX_LISTED).then(|| "and more".to_owned());
        let known: Vec<_> = names().map(|known| format!("`{known}`")).chain(more).collect();
        let spaces = self.used_spaces.get_or_init(|| used_spaces(view.module)).clone();
        let comment =
            Strategy { address_spaces: Some(spaces), ..Strategy::standard(name) }.comment();
        let at = Span { end: view.function.span.start, ..view.function.span };
        let message = format!("`@{}` names the unknown GC strategy `{name}`", view.name());
        let mut error = Diagnostic::error(Code::UnknownStrategy, span, message)
            .help(format!("The known strategies are {}.", known.join(", ")))
            .help(format!(
                "Define it with the comment `{comment}`. `opt` 22 aborts on it with \"unsupported GC\" \
                 unless a plugin registers it."
            ));
        if let Some(close) = names().find(|known| strsim::damerau_levenshtein(known, name) <= 2) {
            let edit =
                Edit { span: view.function.place(span), replacement: format!("\"{close}\"") };
            error = error.fix(format!("Use `{close}`"), vec![edit]);
        }
        let edit = Edit { span: at, replacement: format!("{comment}\n") };
        Some(error.fix(format!("Define the strategy `{name}`"), vec![edit]))
    }
}

/// The address spaces that may be a collector's: all that the module uses other than space 0 and
/// those of its code and its stack. If its pointers have no other, it is space 0.
fn used_spaces(module: &Module) -> Vec<u32> {
    let Module { types, data_layout: layout, .. } = module;
    let plain = [0, layout.program_space, layout.alloca_space];
    let spaces = types.iter().filter_map(|(_, ty)| match ty {
        Type::Ptr(space) if !plain.contains(space) => Some(*space),
        _ => None,
    });
    let spaces = BTreeSet::from_iter(spaces);
    let has_pointers = |Function { gc, body, .. }: &Function| {
        let params = body.params.values().map(|param| param.ty);
        let mut values = params.chain(body.insts.values().map(|inst| inst.ty));
        gc.is_some() && values.any(|ty| types.address_space(ty).is_some())
    };
    match spaces.is_empty() {
        true if module.functions.values().any(has_pointers) => vec![0],
        true => vec![1],
        false => spaces.into_iter().collect(),
    }
}

/// The comment that defines the strategy `name`.
pub fn comment(name: &str, settings: &str) -> String {
    let is_word = !name.contains(|c: char| c.is_whitespace() || c == '=');
    let quote = if is_word { "" } else { "\"" };
    format!("; {COMMENT_KEY} {quote}{name}{quote} {settings}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_define_strategies_and_flags_override_them() {
        let text = "; gc-strategy: a addrspaces=1, 3\r\n@s = constant [1 x i8] c\"; gc-strategy: b\"\n\
                    ;gc-strategy: \"c d\" rewrite=no addrspaces=unknown";
        let (strategies, problems) = Strategies::read(text, &[]);
        assert_eq!(problems, []);
        assert_eq!(strategies.get("a").unwrap().address_spaces, Some(vec![1, 3]));
        assert_eq!(strategies.get("b"), None);
        assert_eq!(strategies.get("c d").unwrap().statepoints, Statepoints::Manual);
        assert!(strategies.get("c d").unwrap().manages(7));
        let (strategies, _) = Strategies::read(text, &[Strategy::standard("a")]);
        assert!(!strategies.get("a").unwrap().manages(3));
    }

    #[test]
    fn nonsense_is_refused() {
        for definition in
            ["", "addrspaces=1", "a addrspaces=x", "a b", "a statepoints=no rewrite=yes"]
        {
            assert!(Strategy::parse(definition).is_err(), "{definition}");
        }
    }
}
