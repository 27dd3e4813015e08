//! Declares the functions that rewritten code calls, in the order of first need.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Options, dead_code, obstacles};
use crate::ir::*;
use crate::passes::editor::Editor;

/// A declared function and a call to it, which all such calls share.
#[derive(Clone)]
pub struct Callee {
    pub address: Value,
    pub call: Arc<Call>,
}

#[derive(Default)]
pub struct Declarations {
    statepoints: FxHashMap<TypeId, Callee>,
    results: FxHashMap<TypeId, Callee>,
    relocates: FxHashMap<TypeId, Callee>,
}

impl Declarations {
    /// For a wrapped function whose address has the type `pointer`.
    pub fn statepoint(&mut self, editor: &mut Editor, pointer: TypeId) -> &Callee {
        self.statepoints.entry(pointer).or_insert_with(|| {
            let module = editor.module;
            let params = [Types::I64, Types::I32, pointer, Types::I32, Types::I32];
            let ty = module.types.function(Types::TOKEN, &params, true);
            let name = module.intrinsic_name(Intrinsic::Statepoint, ty, &[pointer]);
            let attributes = immediate(module, &[0, 1, 3, 4]);
            Callee {
                address: declare(editor, name, ty, attributes),
                call: Call::plain(ty, 0).into(),
            }
        })
    }

    pub fn result(&mut self, editor: &mut Editor, ty: TypeId) -> &Callee {
        let declare = || projection(editor, Intrinsic::Result, ty, &[Types::TOKEN], &[], None);
        self.results.entry(ty).or_insert_with(declare)
    }

    pub fn relocate(&mut self, editor: &mut Editor, ty: TypeId) -> &Callee {
        self.relocates.entry(ty).or_insert_with(|| {
            let params = [Types::TOKEN, Types::I32, Types::I32];
            projection(editor, Intrinsic::Relocate, ty, &params, &[1, 2], Some(Symbol::COLDCC))
        })
    }
}

/// Whether two types of the module may be spelled alike in the name of an intrinsic.
pub fn has_lookalike_types(module: &Module) -> bool {
    let mut types = module.types.iter();
    types.any(|(id, ty)| matches!(ty, Type::Struct { packed: true, .. }) || module.is_numbered(id))
}

/// Makes known each `gc.result` of an aggregate that rewriting the function will need.
pub fn declare_results(view: FunctionView, options: &Options) {
    let module = view.module;
    let is_wanted = |inst: &Inst| {
        matches!(
            module.types[inst.ty],
            Type::Struct { .. } | Type::Array { .. } | Type::Named(_) | Type::Target { .. }
        ) && options.wraps(view, inst)
    };
    if !view.body.in_order().any(|(_, inst)| is_wanted(inst)) {
        return;
    }
    let mut editor = Editor::new(module, view.id, view.body.clone());
    dead_code::remove(&mut editor);
    let counts = editor.use_counts();
    let used =
        editor.body.in_order().filter(|(id, inst)| counts[id.index()] > 0 && is_wanted(inst));
    let mut declarations = Declarations::default();
    for ty in Vec::from_iter(used.map(|(_, inst)| inst.ty)) {
        declarations.result(&mut editor, ty);
    }
}

/// A `void` function of the runtime. One that the module already has is used, whatever its type.
pub fn runtime(
    editor: &mut Editor,
    name: &str,
    params: &[TypeId],
    variadic: bool,
) -> (Value, TypeId) {
    let module = editor.module;
    let (name, ty) =
        (module.symbols.intern(name), module.types.function(Types::VOID, params, variadic));
    (declare(editor, name, ty, Attributes::default()), ty)
}

fn projection(
    editor: &mut Editor,
    intrinsic: Intrinsic,
    result: TypeId,
    params: &[TypeId],
    literals: &[usize],
    convention: Option<Symbol>,
) -> Callee {
    let (module, symbols) = (editor.module, &editor.module.symbols);
    let flags = ["nocallback", "nofree", "nosync", "nounwind", "willreturn"];
    let flags = flags.map(|flag| Attribute::Flag(symbols.intern(flag)));
    let none = Meaning::Memory(MemoryEffects::NONE);
    let memory = Attribute::Argument(Symbol::MEMORY, symbols.intern("none"), none);
    let function = module.intern_attributes(flags.into_iter().chain([memory]));
    let attributes = Attributes { function, ..immediate(module, literals) };
    let ty = module.types.function(result, params, false);
    let name = module.intrinsic_name(intrinsic, ty, &[result]);
    let call = Call { convention, ..Call::plain(ty, params.len()) };
    Callee { address: declare(editor, name, ty, attributes), call: call.into() }
}

fn immediate(module: &Module, params: &[usize]) -> Attributes {
    let immarg = Attribute::Flag(module.symbols.intern("immarg"));
    let (mut attributes, set) = (Attributes::default(), module.intern_attributes([immarg]));
    params.iter().for_each(|&index| attributes.set_param(index, set));
    attributes
}

pub fn declare(editor: &mut Editor, name: Symbol, ty: TypeId, attributes: Attributes) -> Value {
    let module = editor.module;
    if module.symbols[name].starts_with("llvm.") && module.is_taken(name, ty) {
        obstacles::name_taken(editor, name, ty);
    }
    let address_space = match module.globals.get(&name) {
        Some(&Global::Function(id)) => module.functions[id].address_space,
        Some(&Global::Variable(id)) => module.variables[id].address_space,
        None => {
            let address_space = module.data_layout.program_space;
            let new = || Function { attributes, address_space, ..Function::new(module, name, ty) };
            module.functions.declare(editor.declared.entry(name).or_insert_with(new));
            address_space
        }
    };
    let pointer = module.types.intern(Type::Ptr(address_space));
    module.intern_constant(pointer, ConstantKind::Global(name))
}
