//! Instructions as FileCheck patterns. A name that the user gave stands as it is. Any other is a
//! variable once its definition has been matched, and a wildcard until then.

use rustc_hash::FxHashMap;

use crate::ir::{
    BlockId, ConstantKind, DenseId, FunctionView, InstId, Relocate, Relocation, Statepoint, Symbol,
    Tokens, Types, Value,
};
use crate::source::Span;
use crate::syntax::{self, Occurrence, Printed, Style};

const ANYTHING: &str = "{{.*}}";
const ANY_NAME: &str = "{{%.+}}";

/// Whether `lit` or FileCheck might find one of their directives in `text`.
pub fn has_directive(text: &str) -> bool {
    let words = [
        "RUN",
        "XFAIL",
        "REQUIRES",
        "UNSUPPORTED",
        "DEFINE",
        "ALLOW_RETRIES",
        "COM",
        "CHECK",
        "VERIFY",
        "FIXED",
    ];
    text.contains(':') && words.iter().any(|word| text.contains(word))
}

/// A pattern that matches `text`, and holds no directive.
pub fn literal(text: &str) -> String {
    let (has_brackets, has_directive) =
        (text.contains("[[") || text.contains("{{"), has_directive(text));
    let escape = |character| match character {
        '[' | '{' if has_brackets => format!("{{{{[{character}]}}}}"),
        ':' if has_directive => "{{:}}".into(),
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}

/// The start of an intrinsic's name. `opt` spells the types in it afresh, so `p0i8` becomes `p0`.
fn without_types(name: &str) -> String {
    let is_word =
        |part: &&str| part.chars().all(|it| it.is_ascii_alphabetic() || "@\"".contains(it));
    name.split('.').take_while(is_word).collect::<Vec<_>>().join(".")
}

pub struct Patterns<'a> {
    source: FunctionView<'a>,
    view: FunctionView<'a>,
    printed: Printed,
    lines: FxHashMap<InstId, Span>,
    /// A place where each value is named.
    names: FxHashMap<Value, Span>,
    tokens: Tokens,
    variables: FxHashMap<Value, String>,
}

impl<'a> Patterns<'a> {
    /// `view` is `source` or a rewritten copy of it.
    pub fn new(source: FunctionView<'a>, view: FunctionView<'a>) -> Self {
        let printed = syntax::print_function(view, Style::Exact);
        let has_sigil = |named: &&Occurrence| named.user.is_some() || named.value.is_local();
        Patterns {
            source,
            view,
            lines: printed.insts.iter().copied().collect(),
            names: printed
                .values
                .iter()
                .filter(has_sigil)
                .map(|named| (named.value, named.span))
                .collect(),
            tokens: Tokens::default(),
            variables: FxHashMap::default(),
            printed,
        }
    }

    fn text(&self, start: u32, end: u32) -> &str {
        &self.printed.text[start as usize..end as usize]
    }

    fn name(&self, value: Value) -> &str {
        &self.printed.text[self.names[&value].range()]
    }

    /// Whether `opt` is sure to print `value` as we do.
    fn is_stable(&self, value: Value) -> bool {
        let (before, after) = (self.source.body, self.view.body);
        let was_there = match value {
            Value::Param(_) => return true,
            Value::Const(id) => {
                use ConstantKind::*;
                return matches!(
                    self.view.module.constants[id].kind,
                    Int(_) | Zero | Undef | Poison | Global(_)
                );
            }
            Value::Inst(id) => id.index() < before.insts.len(),
            Value::Block(id) => id.index() < before.blocks.len(),
        };
        std::ptr::eq(before, after)
            || (was_there
                && after.name_of(value).symbol().is_some()
                && before.name_of(value) == after.name_of(value))
    }

    fn known(&self, value: Value) -> Option<String> {
        match self.variables.get(&value) {
            Some(variable) => Some(format!("[[{variable}]]")),
            None => (self.is_stable(value) && self.names.contains_key(&value))
                .then(|| literal(self.name(value))),
        }
    }

    fn spelled(&self, value: Value) -> String {
        self.known(value)
            .unwrap_or(if value.constant().is_some() { ANYTHING } else { ANY_NAME }.into())
    }

    pub fn knows_operands(&self, id: InstId) -> bool {
        self.view.body[id].operands.iter().all(|operand| self.known(operand.value).is_some())
    }

    pub fn label(&self, block: BlockId) -> Option<String> {
        let name =
            self.view.body[block].name.symbol().filter(|_| self.is_stable(Value::Block(block)))?;
        Some(literal(&format!("{}:", &self.view.module.symbols[name])))
    }

    /// `%name = `, or nothing for an instruction without a result.
    pub fn assignment(&self, id: InstId) -> String {
        match self.view.body[id].ty == Types::VOID {
            true => String::new(),
            false => self.spelled(Value::Inst(id)) + " = ",
        }
    }

    /// Like [`Self::assignment`], but later patterns can refer to the value.
    pub fn capture(&mut self, id: InstId) -> String {
        let (inst, value) = (&self.view.body[id], Value::Inst(id));
        if inst.ty == Types::VOID || self.is_stable(value) {
            return self.assignment(id);
        }
        let name = inst.name.symbol().map_or("", |name| &self.view.module.symbols[name]);
        let words = name.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
        let stem = words.collect::<Vec<_>>().join("_").to_uppercase().replace("STATEPOINT_", "");
        let variable =
            format!("{}{}", if stem.is_empty() { "V" } else { &stem }, self.variables.len() + 1);
        let shape = if inst.origin.is_none() && name.is_empty() { "%[0-9]+" } else { "%.+" };
        let pattern = format!("[[{variable}:{shape}]] = ");
        self.variables.insert(value, variable);
        pattern
    }

    /// How the safepoint verifier's `Def:` line goes on.
    pub fn definition(&self, value: Value) -> String {
        match value {
            Value::Inst(id) => self.assignment(id),
            _ => format!("{ANYTHING} {}{{{{$}}}}", self.spelled(value)),
        }
    }

    /// The first line of an instruction after its `%name = `, and the operands that stand there.
    fn first_line(&self, id: InstId) -> (Span, &[Occurrence]) {
        let whole = self.lines[&id];
        let start = match self.view.body[id].ty == Types::VOID {
            true => whole.start,
            false => whole.start + (self.name(Value::Inst(id)).len() + " = ".len()) as u32,
        };
        let end = start + self.text(start, whole.end).lines().next().map_or(0, str::len) as u32;
        let before =
            |offset| self.printed.values.partition_point(|named| named.span.start < offset);
        (Span { start, end }, &self.printed.values[before(start)..before(end)])
    }

    /// Enough of what follows an operand to tell `%p` from `%p2`.
    fn boundary(&self, operand: Span, line: Span) -> &str {
        match self.text(operand.end, line.end) {
            // `opt` adds an alignment where none was written.
            rest if rest.is_empty() || rest.starts_with(", !") => "{{(,|$)}}",
            rest if rest.starts_with(' ') => {
                rest.get(..2).filter(|two| *two != " [").unwrap_or("{{ }}")
            }
            rest => &rest[..1],
        }
    }

    /// An instruction after its `%name = `.
    pub fn operation(&self, id: InstId) -> String {
        let (line, operands) = self.first_line(id);
        let text = self.text(line.start, line.end);
        if let Some(call) = self.view.body[id].call() {
            let words = 1 + usize::from(call.tail.is_some());
            return text.split_inclusive(' ').take(words).collect::<String>()
                + &self.callee_and_arguments(id);
        }
        let Some(last) = operands.last() else { return text.split([' ', ',']).take(1).collect() };
        let (mut pattern, mut done) = (String::new(), line.start);
        for operand in operands {
            pattern +=
                &(literal(self.text(done, operand.span.start)) + &self.spelled(operand.value));
            done = operand.span.end;
        }
        pattern + self.boundary(last.span, line)
    }

    /// Attributes are left out, since `opt` prints them in groups of its own numbering.
    fn callee_and_arguments(&self, id: InstId) -> String {
        let ((line, operands), inst) = (self.first_line(id), &self.view.body[id]);
        let live =
            inst.call().and_then(|call| call.bundle_range(Symbol::GC_LIVE)).unwrap_or_default();
        let is_statepoint = Statepoint::of(self.view.module, inst).is_some();
        let piece = |operand: &Occurrence| {
            let (_, index) = operand.user?;
            let is_target =
                index + 1 == inst.operands.len() || (is_statepoint && index == Statepoint::TARGET);
            let is_shown = is_target || (operand.value.is_local() && !live.contains(&index));
            let value = self.known(operand.value).filter(|_| is_shown)?;
            let is_intrinsic = self.view.module.intrinsic_named(operand.value).is_some();
            if is_intrinsic && inst.origin.is_none() && !is_statepoint {
                return Some(format!("{ANYTHING}{}", without_types(&value)));
            }
            Some(format!("{ANYTHING}{value}{}", self.boundary(operand.span, line)))
        };
        operands.iter().filter_map(piece).collect()
    }

    /// As many operands as `count`, whichever they are.
    pub fn any_order(&self, id: InstId, count: usize) -> String {
        let has_comma = |it: &Occurrence| it.value.is_local() && self.name(it.value).contains(',');
        match self.first_line(id).1.iter().any(has_comma) {
            true => ANYTHING.into(),
            false => vec!["{{[^,]+}}"; count].join(", "),
        }
    }

    /// A relocate, by the comment that names its base and derived pointer instead of by indices.
    pub fn relocate(&self, id: InstId) -> Option<String> {
        let inst = &self.view.body[id];
        let Relocation { base, derived, .. } = self.tokens.relocation(self.view, inst)?;
        Some(format!(
            "call {ANYTHING}gc.relocate{ANYTHING}(token {}, {ANYTHING} ; ({}, {})",
            self.known(inst.operand(Relocate::TOKEN))?,
            self.spelled(base.value),
            self.known(derived.value)?,
        ))
    }

    /// A phi, by its name or by an input for which `is_distinctive` holds. Inputs have no fixed order.
    pub fn phi(&self, id: InstId, is_distinctive: impl Fn(Value) -> bool) -> Option<String> {
        let has_name = self.is_stable(Value::Inst(id));
        let inputs = self.view.body[id].incoming().map(|(input, _)| input.value);
        let telling =
            inputs.filter(|&input| input.is_local() && (has_name || is_distinctive(input)));
        // A relocated copy says the most.
        let input = telling
            .filter(|&input| self.known(input).is_some())
            .min_by_key(|&input| self.is_stable(input));
        match input {
            Some(input) => Some(format!("phi {ANYTHING}[ {},", self.spelled(input))),
            None => has_name.then(|| "phi".into()),
        }
    }
}
