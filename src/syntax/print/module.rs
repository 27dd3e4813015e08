//! A whole module, as a stream.

use std::io::{self, Write};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::functions::Lines;
use super::numbering::{Numbered, Numbering, Spelling};
use super::writer::{Scope, Writer};
use crate::ir::{ConstId, FunctionView, Module, Variable, VariableKind};
use crate::parallel;

/// How much text is gathered before it is written.
const CHUNK: usize = 1 << 16;
/// A function with more instructions is never held whole as text.
const LONGEST_AHEAD: usize = 4_000;
/// Such a function is typeset in stretches of so many lines, several side by side.
const STRETCH: usize = 256;
const STRETCHES_AT_ONCE: usize = 16;
/// A little more than the lines of a rewritten function have on average.
const BYTES_IN_LINE: usize = 160;

#[cfg(any(feature = "cli", feature = "worker", test))]
pub fn print_module(module: &Module, out: &mut impl Write) -> io::Result<()> {
    let mut printer = ModulePrinter::head(module, out)?;
    for (id, _) in module.functions.iter() {
        printer.function(module.view(id), None)?;
    }
    printer.tail(module)
}

/// Prints the head, then each function and declaration, then the tail. In between, the module may
/// gain functions, types, constants, attributes and inline metadata. It buffers its own output.
pub struct ModulePrinter<W: Write> {
    sink: Sink<W>,
    spelling: Arc<Spelling>,
}

struct Sink<W: Write> {
    out: io::BufWriter<W>,
    numbering: Numbering,
}

/// Turns functions into text on any thread, ahead of their turn.
pub struct Typesetter(Arc<Spelling>);

/// A function's text, without the numbers that depend on what is printed before it.
pub struct Typeset(String, Vec<(usize, Numbered)>);

impl Typesetter {
    pub fn function(&self, view: FunctionView) -> Option<Typeset> {
        let insts = Some(view.body.insts.len()).filter(|&insts| insts <= LONGEST_AHEAD)?;
        let scope = Scope::new(view);
        let mut writer = Writer::of_module(view.module, &self.0).within(view, &scope);
        writer.out.reserve(BYTES_IN_LINE * insts);
        writer.push("\n").attribute_comment(view);
        writer.function();
        Some(Typeset(writer.out, writer.blanks))
    }
}

impl<W: Write> Sink<W> {
    fn write(
        &mut self,
        module: &Module,
        text: &str,
        blanks: &[(usize, Numbered)],
    ) -> io::Result<()> {
        let mut written = 0;
        for &(at, numbered) in blanks {
            self.out.write_all(&text.as_bytes()[std::mem::replace(&mut written, at)..at])?;
            self.out.write_all(
                itoa::Buffer::new().format(self.numbering.number(module, numbered)).as_bytes(),
            )?;
        }
        self.out.write_all(&text.as_bytes()[written..])
    }

    /// Takes what `writer` has, if that is `at_least` so many bytes.
    fn drain(&mut self, writer: &mut Writer, at_least: usize) -> io::Result<()> {
        if writer.out.len() >= at_least {
            self.write(writer.module, &writer.out, &writer.blanks)?;
            writer.out.clear();
            writer.blanks.clear();
        }
        Ok(())
    }
}

impl<W: Write> ModulePrinter<W> {
    /// All that comes before the functions.
    #[cfg(any(feature = "cli", feature = "worker", test))]
    pub fn head(module: &Module, out: W) -> io::Result<Self> {
        Self::head_with(module, FxHashMap::default(), out)
    }

    /// Likewise, and throughout the module each key of `substitutes` is printed as its value.
    pub fn head_with(
        module: &Module,
        substitutes: FxHashMap<ConstId, ConstId>,
        out: W,
    ) -> io::Result<Self> {
        let spelling = Arc::new(Spelling::new(module, substitutes));
        let mut sink = Sink {
            out: io::BufWriter::with_capacity(CHUNK, out),
            numbering: Numbering::new(module),
        };
        let mut writer = Writer::of_module(module, &spelling);
        writer.preamble();
        writer.paragraph(module.variables.values(), &mut sink, Writer::variable)?;
        sink.drain(&mut writer, 0)?;
        Ok(ModulePrinter { sink, spelling })
    }

    pub fn typesetter(&self) -> Typesetter {
        Typesetter(self.spelling.clone())
    }

    /// `ahead` is what the typesetter has made of it, if anything.
    pub fn function(&mut self, view: FunctionView, ahead: Option<Typeset>) -> io::Result<()> {
        if let Some(Typeset(text, blanks)) = ahead {
            return self.sink.write(view.module, &text, &blanks);
        }
        let (scope, lines, spelling) = (Scope::new(view), Lines::of(view.body), &self.spelling);
        let new_writer = || Writer::of_module(view.module, spelling).within(view, &scope);
        let mut writer = new_writer();
        writer.push("\n").attribute_comment(view);
        self.sink.drain(&mut writer, 0)?;
        for batch in lines.all.chunks(STRETCH * STRETCHES_AT_ONCE) {
            let texts = parallel::map(batch.chunks(STRETCH).collect(), |stretch| {
                let mut writer = new_writer();
                writer.out.reserve(BYTES_IN_LINE * stretch.len());
                writer.stretch(&lines, stretch);
                Typeset(writer.out, writer.blanks)
            });
            for Typeset(text, blanks) in texts {
                self.sink.write(view.module, &text, &blanks)?;
            }
        }
        Ok(())
    }

    /// Attribute groups and metadata.
    pub fn tail(mut self, module: &Module) -> io::Result<()> {
        let groups = std::mem::take(&mut self.sink.numbering.groups);
        let nodes = std::mem::take(&mut self.sink.numbering.nodes);
        let (writer, out) = (&mut Writer::of_module(module, &self.spelling), &mut self.sink);
        let printed = groups.iter().enumerate().filter(|(_, (_, printed))| **printed);
        writer.paragraph(printed, out, |writer, (number, (&set, _))| {
            writer.push("attributes #").number(number).push(" = {");
            for attribute in module.attribute_sets[set].iter() {
                writer.push(" ").attribute(attribute, true);
            }
            writer.push(" }")
        })?;
        writer.paragraph(&module.named_metadata, out, |writer, (&name, nodes)| {
            writer.push("!").symbol(name).push(" = !{").metadata_list(nodes, None).push("}")
        })?;
        let own = (module.metadata_nodes.iter())
            .map(|(&number, node)| (number, node.distinct, node.content));
        let inline = nodes.into_iter().map(|(node, number)| (number, false, node));
        writer.paragraph(own.chain(inline), out, |writer, (number, distinct, content)| {
            writer.push("!").number(number).push(" = ");
            writer.push_if(distinct, "distinct ").metadata(content, None)
        })?;
        writer.paragraph(module.summary.iter().copied(), out, Writer::symbol)?;
        out.drain(writer, 0)?;
        out.out.flush()
    }
}

impl<'a> Writer<'a> {
    fn of_module(module: &'a Module, spelling: &'a Spelling) -> Self {
        let mut writer = Writer::new(module);
        writer.spelling = Some(spelling);
        writer
    }

    /// An empty line and then a line for each item, if there are any.
    fn paragraph<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        out: &mut Sink<impl Write>,
        line: impl Fn(&mut Self, T) -> &mut Self,
    ) -> io::Result<()> {
        for (index, item) in items.into_iter().enumerate() {
            line(self.push_if(index == 0, "\n"), item).push("\n");
            out.drain(self, CHUNK)?;
        }
        Ok(())
    }

    fn preamble(&mut self) {
        let module = self.module;
        if let Some(name) = module.source_filename {
            self.push("source_filename = ").quoted(name).push("\n");
        }
        if !module.data_layout.text.is_empty() {
            self.push("target datalayout = \"").push(&module.data_layout.text).push("\"\n");
        }
        if let Some(triple) = module.triple {
            self.push("target triple = ").quoted(triple).push("\n");
        }
        // Numbered types must count up, and LLVM puts them first.
        let mut types: Vec<_> = module.types.definitions.iter().collect();
        types.sort_by_cached_key(|(name, _)| {
            module.symbols[**name].parse::<u32>().unwrap_or(u32::MAX)
        });
        self.push_if(!types.is_empty(), "\n");
        for (&name, &body) in types {
            self.push("%").symbol(name).push(" = type ");
            match body {
                Some(body) => self.ty(body).push("\n"),
                None => self.push("opaque\n"),
            };
        }
        self.push_if(!module.preamble.is_empty(), "\n");
        for &line in &module.preamble {
            self.symbol(line).push("\n");
        }
    }

    fn variable(&mut self, variable: &Variable) -> &mut Self {
        self.global(variable.name).push(" =").words(variable.qualifiers);
        self.push(" ").keyword(variable.kind).push(" ").ty(variable.value_type);
        match variable.value {
            Some(value) if matches!(variable.kind, VariableKind::Alias | VariableKind::IFunc) => {
                self.push(", ").typed_constant(value)
            }
            Some(value) => self.push(" ").constant(value),
            None => self,
        };
        if let Some(placement) = variable.placement {
            self.symbol(placement);
        }
        self.attachments(variable.metadata, ", ").function_attributes(variable.attributes)
    }

    fn attribute_comment(&mut self, view: FunctionView) {
        let set = &self.module.attribute_sets[view.function.attributes.function];
        let mut keywords = set.iter().filter(|attribute| !attribute.is_string()).peekable();
        if keywords.peek().is_some() {
            self.push("; Function Attrs:");
            keywords.for_each(|attribute| _ = self.push(" ").attribute(attribute, false));
            self.push("\n");
        }
    }
}
