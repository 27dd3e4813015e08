//! A whole module, as a stream.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::numbering::Numbering;
use super::writer::{Scope, Writer};
use crate::ir::{ConstId, FunctionView, Module, Variable, VariableKind};

/// How much text is gathered before it is written.
const CHUNK: usize = 1 << 16;

#[cfg(any(feature = "cli", feature = "worker", test))]
pub fn print_module(module: &Module, out: &mut impl Write) -> io::Result<()> {
    let mut printer = ModulePrinter::head(module, out)?;
    for (id, _) in module.functions.iter() {
        printer.function(module.view(id))?;
    }
    printer.tail(module)
}

/// Prints the head, then each function and declaration, then the tail. In between, the module may
/// gain functions, types, constants, attributes and inline metadata. It buffers its own output.
pub struct ModulePrinter<W> {
    out: W,
    buffer: String,
    numbering: Numbering,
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
        let numbering = Numbering { substitutes, ..Numbering::new(module) };
        let mut printer = ModulePrinter { out, buffer: String::new(), numbering };
        printer.write(Writer::new(module), |writer, out| {
            writer.preamble();
            writer.paragraph(module.variables.values(), out, Writer::variable)
        })?;
        Ok(printer)
    }

    pub fn function(&mut self, view: FunctionView) -> io::Result<()> {
        let scope = Scope::new(view);
        self.write(Writer::new(view.module).within(view, &scope), |writer, out| {
            writer.push("\n").attribute_comment(view);
            writer.function(view, |text| drain(text, out))
        })
    }

    /// Attribute groups and metadata.
    pub fn tail(mut self, module: &Module) -> io::Result<()> {
        let groups = std::mem::take(&mut self.numbering.groups);
        let nodes = std::mem::take(&mut self.numbering.nodes);

        self.write(Writer::new(module), |writer, out| {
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
            writer.paragraph(module.summary.iter().copied(), out, Writer::symbol)
        })?;
        self.out.write_all(self.buffer.as_bytes())?;
        self.out.flush()
    }

    fn write<'a>(
        &'a mut self,
        mut writer: Writer<'a>,
        write: impl FnOnce(&mut Writer<'a>, &mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        (writer.out, writer.numbering) =
            (std::mem::take(&mut self.buffer), Some(&mut self.numbering));
        let result = write(&mut writer, &mut self.out);
        self.buffer = writer.out;
        result
    }
}

fn drain(text: &mut String, out: &mut impl Write) -> io::Result<()> {
    if text.len() >= CHUNK {
        out.write_all(text.as_bytes())?;
        text.clear();
    }
    Ok(())
}

impl Writer<'_> {
    /// An empty line and then a line for each item, if there are any.
    fn paragraph<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        out: &mut impl Write,
        line: impl Fn(&mut Self, T) -> &mut Self,
    ) -> io::Result<()> {
        for (index, item) in items.into_iter().enumerate() {
            line(self.push_if(index == 0, "\n"), item).push("\n");
            drain(&mut self.out, out)?;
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
        types.sort_by_key(|(name, _)| module.symbols[**name].parse::<u32>().unwrap_or(u32::MAX));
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
