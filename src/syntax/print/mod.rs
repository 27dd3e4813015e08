//! IR to text, laid out as LLVM does it.

mod attributes;
mod calls;
mod constants;
mod folded;
mod functions;
mod instructions;
mod metadata;
mod module;
mod names;
mod numbering;
mod types;
mod writer;

pub use module::*;

use crate::ir::{AttributeSet, BlockId, FunctionView, InstId, Module, TypeId, Value};
use crate::source::Span;
use numbering::{Numbered, Numbering, Spelling};
use writer::{Scope, Writer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Exact,
    /// Statepoints, results and relocates without their boilerplate, and each instruction on one
    /// line. It is for people: no parser reads it.
    Folded,
}

/// One function, which stands alone: it has attributes in place of `#0`. Spans are within `text`,
/// and each list is in the order of the text.
#[derive(Debug, Default)]
pub struct Printed {
    pub text: String,
    /// The label with its colon. Empty for an entry block that has none.
    pub blocks: Vec<(BlockId, Span)>,
    /// Without the indent or a trailing comment.
    pub insts: Vec<(InstId, Span)>,
    pub values: Vec<Occurrence>,
}

/// A place where a value is defined or used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence {
    pub value: Value,
    /// Without the value's type.
    pub span: Span,
    /// For a use, the instruction and the position among its operands. `None` for a definition.
    pub user: Option<(InstId, usize)>,
}

pub fn print_function(view: FunctionView, style: Style) -> Printed {
    let (mut printed, scope) = (Printed::default(), Scope::new(view));
    let mut writer = Writer::new(view.module).within(view, &scope);
    (writer.style, writer.marks) = (style, Some(&mut printed));
    writer.function();
    let text = writer.out;
    Printed { text, ..printed }
}

pub fn type_text(module: &Module, ty: TypeId) -> String {
    let mut writer = Writer::new(module);
    writer.ty(ty);
    writer.out
}

pub fn attribute_text(module: &Module, attribute: crate::ir::Attribute) -> String {
    let mut writer = Writer::new(module);
    writer.attribute(attribute, false);
    writer.out
}

#[cfg(any(feature = "cli", feature = "worker"))]
pub fn opcode_text(module: &Module, op: &crate::ir::Op) -> String {
    let mut writer = Writer::new(module);
    writer.opcode(op, Default::default());
    writer.out
}

/// `value` as the user wrote it: `%p`, `%3`, `null`.
pub fn value_text(view: FunctionView, value: Value) -> String {
    let mut writer = Writer::new(view.module);
    match value {
        Value::Const(id) => writer.constant(id),
        _ => writer.push("%").local_name(view.body.name_of(value)),
    };
    writer.out
}

/// Says what each value is called in the printed function.
#[cfg(any(feature = "cli", feature = "worker"))]
pub fn printed_names(view: FunctionView) -> impl Fn(Value) -> String {
    let scope = std::cell::LazyCell::new(move || Scope::new(view));
    move |value| {
        let mut writer = Writer::new(view.module).within(view, &scope);
        writer.value(value);
        writer.out
    }
}

/// Prints single values and instructions of one function as `opt` does in its messages.
pub struct Excerpts<'a> {
    view: FunctionView<'a>,
    scope: Scope,
    spelling: Spelling,
    numbering: std::cell::RefCell<Numbering>,
}

impl<'a> Excerpts<'a> {
    /// This names all the function's values, so make one only when there is something to print.
    pub fn new(view: FunctionView<'a>) -> Self {
        let mut numbering = Numbering::new(view.module);
        let sets =
            view.body.in_order().filter_map(|(_, inst)| Some(inst.call()?.attributes.function));
        for set in sets.filter(|&set| set != AttributeSet::EMPTY) {
            numbering.number(view.module, Numbered::Group(set));
        }
        let spelling = Spelling::new(view.module, Default::default());
        Excerpts { view, scope: Scope::new(view), spelling, numbering: numbering.into() }
    }

    /// An instruction in full, with its indent. Any other value with its type.
    #[cfg(any(feature = "cli", test))]
    pub fn definition(&self, value: Value) -> String {
        self.write(|writer| match value {
            Value::Inst(id) => writer.instruction(id),
            _ => writer.ty(self.view.type_of(value)).push(" ").value(value),
        })
    }

    /// What `value` is called in the printed function.
    pub fn name(&self, value: Value) -> String {
        self.write(|writer| writer.value(value))
    }

    fn write(
        &self,
        write: impl for<'w, 'x> FnOnce(&'w mut Writer<'x>) -> &'w mut Writer<'x>,
    ) -> String {
        let mut numbering = self.numbering.borrow_mut();
        let mut writer = Writer::new(self.view.module).within(self.view, &self.scope);
        writer.spelling = Some(&self.spelling);
        write(&mut writer);
        let numbers =
            writer.blanks.iter().map(|&(at, it)| (at, numbering.number(self.view.module, it)));
        for (at, number) in Vec::from_iter(numbers).into_iter().rev() {
            writer.out.insert_str(at, &number.to_string());
        }
        writer.out
    }
}
