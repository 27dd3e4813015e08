//! Metadata. The engine looks into very little of it; the rest passes through.

use la_arena::Idx;

use super::{ConstId, Symbol, fixed_id};

pub type MetadataId = Idx<Metadata>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Metadata {
    /// `!7`, defined in [`super::Module::metadata_nodes`].
    Ref(u32),
    /// `!"text"`
    String(Symbol),
    /// `i32 7`, `ptr @global`
    Constant(ConstId),
    /// In a debug record: the value of the record's own operand with this index.
    Operand(u32),
    /// `!{…}`
    Tuple(Box<[MetadataId]>),
    /// `!DILocation(line: 3, …)`, and `!DIExpression(…)`, whose fields have no names.
    Specialized { kind: Symbol, fields: Box<[(Option<Symbol>, MetadataId)]> },
    /// Anything without parts of interest, as written: `null`, `3`, `"name"`, `DIFlagA | DIFlagB`.
    Verbatim(Symbol),
}

/// `!7 = distinct !{…}`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MetadataNode {
    pub distinct: bool,
    pub content: MetadataId,
}

/// `!dbg !7, !tbaa !8`: kinds without their `!`, and nodes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attachments(pub Box<[(Symbol, MetadataId)]>);

pub type AttachmentsId = Idx<Attachments>;

impl Attachments {
    pub const EMPTY: AttachmentsId = fixed_id(0);

    pub fn get(&self, kind: Symbol) -> Option<MetadataId> {
        self.0.iter().rfind(|(found, _)| *found == kind).map(|&(_, node)| node)
    }
}
