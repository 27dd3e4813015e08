//! Metadata.

use super::numbering::Numbered;
use super::writer::Writer;
use crate::ir::{AttachmentsId, InstId, Metadata, MetadataId};

impl Writer<'_> {
    /// `record` is the debug record that holds `node`, if one does.
    pub fn metadata(&mut self, node: MetadataId, record: Option<InstId>) -> &mut Self {
        match &self.module.metadata[node] {
            Metadata::Ref(number) => self.push("!").number(*number),
            Metadata::String(text) => self.push("!").quoted(*text),
            Metadata::Constant(id) => self.typed_constant(*id),
            Metadata::Operand(index) => match record {
                Some(record) => self.typed_operand(record, *index as usize),
                None => self.push("null"),
            },
            Metadata::Tuple(members) => self.push("!{").metadata_list(members, record).push("}"),
            Metadata::Specialized { kind, fields } => {
                self.push("!").symbol(*kind).push("(").commas(fields, |writer, &(name, value)| {
                    if let Some(name) = name {
                        writer.symbol(name).push(": ");
                    }
                    writer.metadata(value, record)
                });
                self.push(")")
            }
            Metadata::Verbatim(text) => self.symbol(*text),
        }
    }

    pub fn metadata_list(&mut self, nodes: &[MetadataId], record: Option<InstId>) -> &mut Self {
        self.commas(nodes, |writer, &node| writer.metadata(node, record))
    }

    /// Each attachment, after `separator`.
    pub fn attachments(&mut self, all: AttachmentsId, separator: &str) -> &mut Self {
        for &(kind, node) in &self.module.attachments[all].0 {
            self.push(separator).push("!").symbol(kind).push(" ");
            let is_tuple = matches!(self.module.metadata[node], Metadata::Tuple(_));
            match self.spelling.filter(|_| is_tuple) {
                Some(_) => self.push("!").blank(Numbered::Node(node)),
                None => self.metadata(node, None),
            };
        }
        self
    }
}
