//! Copies what one module holds into the tables of another.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::ir::*;
use crate::source::Span;

/// It recurses only as deep as types, constants and metadata nest, which reading limits.
pub struct Importer<'a> {
    from: &'a Module,
    into: &'a Module,
    /// How far its text lies from the start of the whole.
    offset: u32,
    /// What is added to the number of each metadata node.
    first_node: u32,
    /// By their symbols in `from`. Any other name is spelled the same in `into`.
    pub global_names: FxHashMap<Symbol, Symbol>,
    pub type_names: FxHashMap<Symbol, Symbol>,
    types: FxHashMap<TypeId, TypeId>,
    constants: FxHashMap<ConstId, ConstId>,
    metadata: FxHashMap<MetadataId, MetadataId>,
    sets: FxHashMap<AttributeSetId, AttributeSetId>,
}

impl<'a> Importer<'a> {
    pub fn new(from: &'a Module, into: &'a Module, offset: u32) -> Self {
        let first_node = into.metadata_nodes.keys().max().map_or(0, |last| last.wrapping_add(1));
        let (global_names, type_names, types, constants, metadata, sets) = Default::default();
        Importer {
            from,
            into,
            offset,
            first_node,
            global_names,
            type_names,
            types,
            constants,
            metadata,
            sets,
        }
    }

    pub fn symbol(&self, symbol: Symbol) -> Symbol {
        self.into.symbols.intern(&self.from.symbols[symbol])
    }

    fn optional(&self, symbol: Option<Symbol>) -> Option<Symbol> {
        symbol.map(|symbol| self.symbol(symbol))
    }

    fn global(&self, name: Symbol) -> Symbol {
        self.global_names.get(&name).copied().unwrap_or_else(|| self.symbol(name))
    }

    pub fn type_name(&self, name: Symbol) -> Symbol {
        self.type_names.get(&name).copied().unwrap_or_else(|| self.symbol(name))
    }

    fn local(&self, name: LocalName) -> LocalName {
        name.symbol().map_or(name, |symbol| LocalName::Named(self.symbol(symbol)))
    }

    pub fn ty(&mut self, id: TypeId) -> TypeId {
        if let Some(&known) = self.types.get(&id) {
            return known;
        }
        let mut ty = self.from.types[id].clone();
        match &mut ty {
            Type::Vector { element, .. } | Type::Array { element, .. } => {
                *element = self.ty(*element)
            }
            Type::Struct { fields, .. } => self.all_types(fields),
            Type::Named(name) => *name = self.type_name(*name),
            Type::Function(Signature { result, params, .. }) => {
                *result = self.ty(*result);
                self.all_types(params);
            }
            Type::Target { name, types, .. } => {
                *name = self.symbol(*name);
                self.all_types(types);
            }
            _ => {}
        }
        *self.types.entry(id).or_insert(self.into.types.intern(ty))
    }

    fn all_types(&mut self, all: &mut [TypeId]) {
        all.iter_mut().for_each(|ty| *ty = self.ty(*ty));
    }

    fn constant(&mut self, id: ConstId) -> ConstId {
        use ConstantKind::*;
        if let Some(&known) = self.constants.get(&id) {
            return known;
        }
        let Constant { ty, mut kind } = self.from.constants[id].clone();
        match &mut kind {
            Int(_) | Zero | Undef | Poison => {}
            BigInt(text) | Float(text) | Bytes(text) | InlineAsm(text) => {
                *text = self.symbol(*text)
            }
            Aggregate(members) => self.all_constants(members),
            Splat(lane) => *lane = self.constant(*lane),
            Global(name) => *name = self.global(*name),
            Expr(expr) => {
                self.op(&mut expr.op);
                self.all_constants(&mut expr.operands);
                expr.in_range = self.optional(expr.in_range);
            }
            BlockAddress { function, block } => {
                (*function, *block) = (self.global(*function), self.local(*block))
            }
            Wrapped { keyword, operands } => {
                *keyword = self.symbol(*keyword);
                self.all_constants(operands);
            }
            Metadata(node) => *node = self.metadata(*node),
        }
        let constant = Constant { ty: self.ty(ty), kind };
        *self.constants.entry(id).or_insert(self.into.constants.intern(constant))
    }

    fn all_constants(&mut self, all: &mut [ConstId]) {
        all.iter_mut().for_each(|constant| *constant = self.constant(*constant));
    }

    pub fn node_number(&self, number: u32) -> u32 {
        number.wrapping_add(self.first_node)
    }

    pub fn metadata(&mut self, id: MetadataId) -> MetadataId {
        if let Some(&known) = self.metadata.get(&id) {
            return known;
        }
        let mut node = self.from.metadata[id].clone();
        match &mut node {
            Metadata::Ref(number) => *number = self.node_number(*number),
            Metadata::String(text) | Metadata::Verbatim(text) => *text = self.symbol(*text),
            Metadata::Constant(constant) => *constant = self.constant(*constant),
            Metadata::Operand(_) => {}
            Metadata::Tuple(members) => members.iter_mut().for_each(|it| *it = self.metadata(*it)),
            Metadata::Specialized { kind, fields } => {
                *kind = self.symbol(*kind);
                fields.iter_mut().for_each(|it| *it = (self.optional(it.0), self.metadata(it.1)));
            }
        }
        *self.metadata.entry(id).or_insert(self.into.metadata.intern(node))
    }

    fn attachments(&mut self, id: AttachmentsId) -> AttachmentsId {
        let all = self.from.attachments[id].0.iter();
        let all = all.map(|&(kind, node)| (self.symbol(kind), self.metadata(node))).collect();
        self.into.attachments.intern(Attachments(all))
    }

    fn set(&mut self, id: AttributeSetId) -> AttributeSetId {
        use Attribute::*;
        if let Some(&known) = self.sets.get(&id) {
            return known;
        }
        let set =
            self.into.intern_attributes(self.from.attribute_sets[id].iter().map(|it| match it {
                Flag(key) => Flag(self.symbol(key)),
                Argument(key, text, meaning) => {
                    Argument(self.symbol(key), self.symbol(text), meaning)
                }
                Typed(key, ty) => Typed(self.symbol(key), self.ty(ty)),
                String(key, value) => String(self.symbol(key), self.optional(value)),
            }));
        *self.sets.entry(id).or_insert(set)
    }

    fn attributes(&mut self, Attributes { function, result, params }: &mut Attributes) {
        [function, result].into_iter().chain(params).for_each(|set| *set = self.set(*set));
    }

    fn op(&mut self, op: &mut Op) {
        match op {
            Op::Alloca { allocated: ty, .. } | Op::GetElementPtr(ty) => *ty = self.ty(*ty),
            Op::Load(access)
            | Op::Store(access)
            | Op::Fence(access)
            | Op::CmpXchg(access, _)
            | Op::AtomicRmw(_, access) => access.sync_scope = self.optional(access.sync_scope),
            Op::Call(call) => {
                let call = Arc::make_mut(call);
                call.function_type = self.ty(call.function_type);
                call.convention = self.optional(call.convention);
                call.bundles.iter_mut().for_each(|bundle| bundle.tag = self.symbol(bundle.tag));
                self.attributes(&mut call.attributes);
            }
            Op::DebugRecord(record) => {
                let DebugRecord { kind, arguments } = Arc::make_mut(record);
                *kind = self.symbol(*kind);
                arguments.iter_mut().for_each(|it| *it = self.metadata(*it));
            }
            _ => {}
        }
    }

    /// What was never written has no place.
    fn place(&self, span: Span) -> Span {
        if span == Span::default() { span } else { span.shifted(self.offset) }
    }

    pub fn function(&mut self, mut it: Function) -> Function {
        (it.name, it.ty, it.span) = (self.global(it.name), self.ty(it.ty), self.place(it.span));
        self.attributes(&mut it.attributes);
        for words in [&mut it.linkage, &mut it.convention, &mut it.unnamed_addr, &mut it.placement]
        {
            *words = self.optional(*words);
        }
        it.gc = it.gc.map(|(name, span)| (self.symbol(name), span));
        for constant in
            [&mut it.prefix, &mut it.prologue, &mut it.personality].into_iter().flatten()
        {
            *constant = self.constant(*constant);
        }
        it.metadata = self.attachments(it.metadata);
        for param in it.body.params.values_mut() {
            (param.ty, param.name) = (self.ty(param.ty), self.local(param.name));
        }
        it.body.blocks.values_mut().for_each(|block| block.name = self.local(block.name));
        for inst in it.body.insts.values_mut() {
            self.op(&mut inst.op);
            (inst.ty, inst.name) = (self.ty(inst.ty), self.local(inst.name));
            inst.metadata = self.attachments(inst.metadata);
            for operand in &mut inst.operands {
                if let Value::Const(constant) = &mut operand.value {
                    *constant = self.constant(*constant);
                }
            }
        }
        it
    }

    pub fn variable(&mut self, it: &Variable) -> Variable {
        Variable {
            name: self.global(it.name),
            qualifiers: self.optional(it.qualifiers),
            value_type: self.ty(it.value_type),
            value: it.value.map(|value| self.constant(value)),
            placement: self.optional(it.placement),
            metadata: self.attachments(it.metadata),
            attributes: self.set(it.attributes),
            span: self.place(it.span),
            ..*it
        }
    }
}
