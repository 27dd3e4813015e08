//! The text that is being built. The other files add what it can write.

use super::names::{Name, Names};
use super::numbering::{Numbered, Spelling};
use super::{Occurrence, Printed, Style};
use crate::ir::{FunctionView, InstId, LocalName, Module, Symbol, Tokens, Value};
use crate::source::Span;

/// What is worked out once for a function before any of it is printed.
pub struct Scope {
    names: Names,
    pub tokens: Tokens,
}

impl Scope {
    pub fn new(view: FunctionView) -> Scope {
        Scope { names: Names::new(view), tokens: Tokens::default() }
    }
}

pub struct Writer<'a> {
    pub module: &'a Module,
    pub out: String,
    pub style: Style,
    /// Without it, attributes and metadata nodes are written where they are used.
    pub spelling: Option<&'a Spelling>,
    /// The places in `out` at which a number is still to be put.
    pub blanks: Vec<(usize, Numbered)>,
    /// Where to note the places of things, if anywhere.
    pub marks: Option<&'a mut Printed>,
    function: Option<(FunctionView<'a>, &'a Scope)>,
}

impl<'a> Writer<'a> {
    pub fn new(module: &'a Module) -> Self {
        let (out, style) = (String::new(), Style::Exact);
        Writer {
            module,
            out,
            style,
            spelling: None,
            blanks: Vec::new(),
            marks: None,
            function: None,
        }
    }

    pub fn within(self, view: FunctionView<'a>, scope: &'a Scope) -> Self {
        Writer { function: Some((view, scope)), ..self }
    }

    pub fn view(&self) -> FunctionView<'a> {
        self.function.expect("locals are printed only within a function").0
    }

    pub fn scope(&self) -> &'a Scope {
        self.function.expect("locals are printed only within a function").1
    }

    #[inline(always)]
    pub fn push(&mut self, text: &str) -> &mut Self {
        self.out.push_str(text);
        self
    }

    pub fn push_if(&mut self, condition: bool, text: &str) -> &mut Self {
        if condition { self.push(text) } else { self }
    }

    pub fn keyword(&mut self, keyword: impl Into<&'static str>) -> &mut Self {
        self.push(keyword.into())
    }

    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.push(itoa::Buffer::new().format(number))
    }

    pub fn blank(&mut self, numbered: Numbered) -> &mut Self {
        self.blanks.push((self.out.len(), numbered));
        self
    }

    pub fn symbol(&mut self, symbol: Symbol) -> &mut Self {
        self.push(&self.module.symbols[symbol])
    }

    pub fn quoted(&mut self, symbol: Symbol) -> &mut Self {
        self.push("\"").symbol(symbol).push("\"")
    }

    /// A space and the words, if there are any.
    pub fn words(&mut self, words: Option<Symbol>) -> &mut Self {
        match words {
            Some(words) => self.push(" ").symbol(words),
            None => self,
        }
    }

    /// Writes each item, with commas between them.
    pub fn commas<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            write(self.push_if(index > 0, ", "), item);
        }
        self
    }

    pub fn global(&mut self, name: Symbol) -> &mut Self {
        match self.spelling.and_then(|spelling| spelling.globals.get(&name)) {
            Some(&number) => self.push("@").number(number),
            None => self.push("@").symbol(name),
        }
    }

    pub fn local_name(&mut self, name: LocalName) -> &mut Self {
        match name {
            LocalName::Named(name) => self.symbol(name),
            LocalName::Numbered(number) => self.number(number),
            LocalName::Anonymous => self.push("<unnamed>"),
        }
    }

    /// The name of a local, without its sigil.
    pub fn bare_name(&mut self, value: Value) -> &mut Self {
        match self.scope().names.of(value) {
            Name::Plain(name) => self.local_name(name),
            Name::Suffixed(name, suffix) => match self.module.symbols[name].strip_suffix('"') {
                Some(open) => self.push(open).number(suffix).push("\""),
                None => self.symbol(name).number(suffix),
            },
        }
    }

    pub fn value(&mut self, value: Value) -> &mut Self {
        match value {
            Value::Const(id) => self.constant(id),
            _ => self.push("%").bare_name(value),
        }
    }

    /// A value where it is defined or, with a `user`, used.
    pub fn occurrence(&mut self, value: Value, user: Option<(InstId, usize)>) -> &mut Self {
        let start = self.out.len();
        self.value(value)
            .mark(start, |marks, span| marks.values.push(Occurrence { value, span, user }))
    }

    /// Notes the place of what was written since `start`.
    pub fn mark(&mut self, start: usize, note: impl FnOnce(&mut Printed, Span)) -> &mut Self {
        if let Some(marks) = &mut self.marks {
            note(marks, Span::new(start, self.out.len()));
        }
        self
    }

    pub fn operand(&mut self, id: InstId, index: usize) -> &mut Self {
        self.occurrence(self.view().body[id].operand(index), Some((id, index)))
    }

    pub fn typed_operand(&mut self, id: InstId, index: usize) -> &mut Self {
        let view = self.view();
        self.ty(view.type_of(view.body[id].operand(index))).push(" ").operand(id, index)
    }

    pub fn typed_operands(&mut self, id: InstId, indices: std::ops::Range<usize>) -> &mut Self {
        self.commas(indices, |writer, index| writer.typed_operand(id, index))
    }

    /// Goes on in the next line after `indent` or, when folding, after a space.
    pub fn wrap(&mut self, indent: &str) -> &mut Self {
        if self.style == Style::Folded { self.push(" ") } else { self.push("\n").push(indent) }
    }
}
