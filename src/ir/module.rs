//! A module and its top-level entities.

use la_arena::{Arena, Idx};
use rustc_hash::{FxHashMap, FxHashSet};

use super::*;
use crate::source::Span;

pub type FunctionId = Idx<Function>;
pub type VariableId = Idx<Variable>;

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Symbol,
    /// What the name makes it. [`Function::new`] works it out.
    pub intrinsic: Option<Intrinsic>,
    /// Always a function type.
    pub ty: TypeId,
    pub address_space: u32,
    pub attributes: Attributes,
    /// Linkage, preemption, visibility and storage class, as written.
    pub linkage: Option<Symbol>,
    /// `None` for the default, `ccc`.
    pub convention: Option<Symbol>,
    /// `unnamed_addr` or `local_unnamed_addr`.
    pub unnamed_addr: Option<Symbol>,
    /// Section, partition, comdat and alignment, as written.
    pub placement: Option<Symbol>,
    /// The strategy's name, and where it stands, quotes included.
    pub gc: Option<(Symbol, Span)>,
    pub prefix: Option<ConstId>,
    pub prologue: Option<ConstId>,
    pub personality: Option<ConstId>,
    pub metadata: AttachmentsId,
    /// A declaration has parameters but no blocks.
    pub body: Body,
    /// Its body could not be read, so it is held as a declaration.
    pub unreadable: bool,
    /// From `define` to the closing brace. Empty if it was never written. All the function's other
    /// spans and offsets count from its start.
    pub span: Span,
    pub name_span: Span,
    /// The offset at which `gc "…"` stands or would stand.
    pub gc_offset: u32,
}

impl Function {
    /// A bare declaration.
    pub fn new(module: &Module, name: Symbol, ty: TypeId) -> Function {
        let params = module.types.signature(ty).into_iter().flat_map(|found| &found.params);
        let param = |&ty| Param { ty, name: LocalName::Anonymous, span: Span::default() };
        Function {
            name,
            intrinsic: Intrinsic::from_name(&module.symbols[name]),
            ty,
            address_space: 0,
            attributes: Attributes::default(),
            linkage: None,
            convention: None,
            unnamed_addr: None,
            placement: None,
            gc: None,
            prefix: None,
            prologue: None,
            personality: None,
            metadata: Attachments::EMPTY,
            body: Body { params: params.map(param).collect(), ..Body::default() },
            unreadable: false,
            span: Span::default(),
            name_span: Span::default(),
            gc_offset: 0,
        }
    }

    pub fn is_defined(&self) -> bool {
        !self.body.layout.is_empty()
    }

    /// Where a span of this function lies in the whole text.
    pub fn place(&self, Span { start, end }: Span) -> Span {
        Span { start: start.wrapping_add(self.span.start), end: end.wrapping_add(self.span.start) }
    }

    /// A span of `other` as this function's findings must give it. It may wrap round.
    pub fn refer_to(&self, other: &Function, span: Span) -> Span {
        let Span { start, end } = other.place(span);
        Span { start: start.wrapping_sub(self.span.start), end: end.wrapping_sub(self.span.start) }
    }

    /// Whether its linkage, as written, has one of `words`.
    pub fn has_linkage(&self, module: &Module, words: &[&str]) -> bool {
        self.linkage.is_some_and(|all| module.symbols[all].split(' ').any(|it| words.contains(&it)))
    }

    /// Whether it was given a body, even one that could not be read.
    pub fn has_written_body(&self) -> bool {
        self.is_defined() || self.unreadable
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum VariableKind {
    Global,
    Constant,
    Alias,
    IFunc,
}

/// Any global that is not a function.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Symbol,
    pub kind: VariableKind,
    /// All between `=` and the kind, as written, address space included.
    pub qualifiers: Option<Symbol>,
    pub address_space: u32,
    pub value_type: TypeId,
    /// The initial value, the aliasee or the resolver.
    pub value: Option<ConstId>,
    /// Section, comdat, alignment and the like, as written, with their leading comma.
    pub placement: Option<Symbol>,
    pub metadata: AttachmentsId,
    pub attributes: AttributeSetId,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Global {
    Function(FunctionId),
    Variable(VariableId),
}

/// Once it is read, it is only shared. What passes add goes into its interners, which only grow.
#[derive(Clone, Debug)]
pub struct Module {
    pub symbols: Symbols,
    pub types: Types,
    pub constants: Interner<Constant>,
    pub attribute_sets: Interner<AttributeSet>,
    pub attachments: Interner<Attachments>,
    pub metadata: Interner<Metadata>,

    pub source_filename: Option<Symbol>,
    pub triple: Option<Symbol>,
    pub data_layout: DataLayout,
    /// `module asm` and comdat lines, as written.
    pub preamble: Vec<Symbol>,
    pub variables: Arena<Variable>,
    pub functions: Functions,
    pub globals: FxHashMap<Symbol, Global>,
    pub named_metadata: IndexMap<Symbol, Vec<MetadataId>>,
    pub metadata_nodes: IndexMap<u32, MetadataNode>,
    /// Summary entries (`^0 = …`), as written.
    pub summary: Vec<Symbol>,
    /// The places of the calls and functions that name an attribute group which nothing defines.
    pub unknown_attributes: FxHashSet<Span>,
    /// In the order of the text. Empty unless it was joined from several modules.
    pub units: Vec<Unit>,
    /// For each global that stands for that of another unit, that one.
    pub links: FxHashMap<Symbol, Symbol>,
}

impl Default for Module {
    fn default() -> Self {
        Module {
            symbols: Symbols::default(),
            types: Types::default(),
            constants: Interner::with(Constant::first()),
            attribute_sets: Interner::with([AttributeSet::default()]),
            attachments: Interner::with([Attachments::default()]),
            metadata: Interner::default(),
            source_filename: None,
            unknown_attributes: FxHashSet::default(),
            units: Vec::new(),
            links: FxHashMap::default(),
            triple: None,
            data_layout: DataLayout::default(),
            preamble: Vec::new(),
            variables: Arena::new(),
            functions: Functions::default(),
            globals: FxHashMap::default(),
            named_metadata: IndexMap::default(),
            metadata_nodes: IndexMap::default(),
            summary: Vec::new(),
        }
    }
}

impl Module {
    pub fn add_function(&mut self, function: Function) -> FunctionId {
        let name = function.name;
        let id = self.functions.alloc(function);
        self.globals.insert(name, Global::Function(id));
        id
    }

    /// Replaces all functions. Of several with one name, the first stays.
    pub fn set_functions(&mut self, functions: impl IntoIterator<Item = Function>) {
        self.functions = Functions::default();
        self.globals.retain(|_, global| matches!(global, Global::Variable(_)));
        for function in functions {
            if !self.globals.contains_key(&function.name) {
                self.add_function(function);
            }
        }
    }

    /// To be called once the module is read, so that what it holds by then is quick to find.
    pub fn settle(&mut self) {
        self.symbols.0.settle();
        self.types.interner.settle();
        self.constants.settle();
        self.attribute_sets.settle();
        self.attachments.settle();
        self.metadata.settle();
    }

    pub fn function_named(&self, name: Symbol) -> Option<FunctionId> {
        match self.globals.get(&name) {
            Some(Global::Function(id)) => Some(*id),
            Some(Global::Variable(_)) => None,
            None => self.functions.added_named(name),
        }
    }

    /// The functions that have a body, in order.
    pub fn definitions(&self) -> impl Iterator<Item = FunctionId> {
        self.functions.iter().filter(|(_, function)| function.is_defined()).map(|(id, _)| id)
    }

    pub fn view(&self, id: FunctionId) -> FunctionView<'_> {
        self.view_with(id, &self.functions[id].body)
    }

    /// The function with another body, such as a rewritten copy of its own.
    pub fn view_with<'a>(&'a self, id: FunctionId, body: &'a Body) -> FunctionView<'a> {
        FunctionView { module: self, id, function: &self.functions[id], body }
    }

    pub fn type_of(&self, body: &Body, value: Value) -> TypeId {
        match value {
            Value::Param(id) => body.params[id].ty,
            Value::Inst(id) => body[id].ty,
            Value::Const(id) => self.constants[id].ty,
            Value::Block(_) => Types::LABEL,
        }
    }

    pub fn constant(&self, value: Value) -> Option<&Constant> {
        value.constant().map(|id| &self.constants[id])
    }

    /// `constants`, and all their parts.
    pub fn constants_within(
        &self,
        constants: impl IntoIterator<Item = ConstId>,
    ) -> IndexSet<ConstId> {
        let mut all = IndexSet::from_iter(constants);
        for next in 0.. {
            match all.get_index(next).map(|&id| &self.constants[id].kind) {
                Some(
                    ConstantKind::Aggregate(parts) | ConstantKind::Wrapped { operands: parts, .. },
                ) => all.extend(parts),
                Some(ConstantKind::Expr(expression)) => all.extend(&expression.operands),
                Some(&ConstantKind::Splat(lane)) => all.extend([lane]),
                Some(_) => {}
                None => break,
            }
        }
        all
    }

    pub fn as_int(&self, value: Value) -> Option<i128> {
        self.constant(value)?.as_int()
    }

    pub fn is_zero(&self, value: Value) -> bool {
        self.constant(value).is_some_and(Constant::is_zero)
    }

    pub fn is_undefined(&self, value: Value) -> bool {
        self.constant(value).is_some_and(Constant::is_undefined)
    }

    pub fn is_marked_as_base(&self, inst: &Inst) -> bool {
        self.attachments[inst.metadata].get(Symbol::IS_BASE_VALUE).is_some()
    }

    /// The function that `value` names.
    pub fn as_function(&self, value: Value) -> Option<FunctionId> {
        match self.constant(value)?.kind {
            ConstantKind::Global(name) => self.function_named(name),
            _ => None,
        }
    }

    /// The function that `inst` calls by name and with its own type.
    pub fn callee_of(&self, inst: &Inst) -> Option<&Function> {
        let function = &self.functions[self.as_function(inst.callee()?.value)?];
        (function.ty == inst.call()?.function_type).then_some(function)
    }

    /// The name of the function that `inst` calls; empty if there is none.
    pub fn callee_name(&self, inst: &Inst) -> &str {
        self.callee_of(inst).map_or("", |callee| &self.symbols[callee.name])
    }

    pub fn has_bundle(&self, inst: &Inst, tag: &str) -> bool {
        inst.call().is_some_and(|call| call.bundles.iter().any(|it| &self.symbols[it.tag] == tag))
    }

    /// The intrinsic that `inst` calls.
    pub fn intrinsic_of(&self, inst: &Inst) -> Option<Intrinsic> {
        self.functions[self.as_function(inst.callee()?.value)?].intrinsic
    }

    /// The function attributes that apply to a call: its own, then its callee's.
    pub fn call_attributes(&self, inst: &Inst) -> impl Iterator<Item = &AttributeSet> {
        let own = inst.call().map(|call| call.attributes.function);
        let callee = inst.callee().and_then(|callee| self.as_function(callee.value));
        let callee = callee.map(|callee| self.functions[callee].attributes.function);
        own.into_iter().chain(callee).map(|set| &self.attribute_sets[set])
    }

    pub fn intern_constant(&self, ty: TypeId, kind: ConstantKind) -> Value {
        Value::Const(self.constants.intern(Constant { ty, kind }))
    }

    pub fn intern_int(&self, ty: TypeId, value: i128) -> Value {
        if let Some(small) = u8::try_from(value).ok().filter(|_| ty == Types::I32) {
            return Value::Const(Constant::small_i32(small));
        }
        let bits = self.types.int_width(ty).unwrap_or(128);
        Value::Const(self.constants.intern(Constant::int(ty, bits, value)))
    }

    /// The address of a function.
    pub fn intern_function(&self, id: FunctionId) -> Value {
        let Function { name, address_space, .. } = self.functions[id];
        let ty = self.types.intern(Type::Ptr(address_space));
        self.intern_constant(ty, ConstantKind::Global(name))
    }

    pub fn intern_attributes(&self, all: impl IntoIterator<Item = Attribute>) -> AttributeSetId {
        self.attribute_sets.intern(AttributeSet(all.into_iter().collect()))
    }

    /// What `node` is, looking through a reference.
    pub fn resolve_metadata(&self, node: MetadataId) -> Option<&Metadata> {
        match &self.metadata[node] {
            Metadata::Ref(number) => Some(&self.metadata[self.metadata_nodes.get(number)?.content]),
            other => Some(other),
        }
    }
}

/// A body together with all that gives it meaning.
#[derive(Clone, Copy)]
pub struct FunctionView<'a> {
    pub module: &'a Module,
    pub id: FunctionId,
    pub function: &'a Function,
    pub body: &'a Body,
}

impl<'a> FunctionView<'a> {
    pub fn name(self) -> &'a str {
        &self.module.symbols[self.function.name]
    }

    pub fn signature(self) -> &'a Signature {
        self.module.types.signature(self.function.ty).expect("a function has a function type")
    }

    pub fn type_of(self, value: Value) -> TypeId {
        self.module.type_of(self.body, value)
    }
}
