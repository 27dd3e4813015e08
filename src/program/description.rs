//! Reads the attributes that describe a runtime. Any module that has one is a description.

use strum::{EnumString, VariantNames};

use super::amount::Amount;
use super::runtime::{Allocator, Barrier, Collects, Routine, Runtime};
use crate::diagnostic::{Code, Diagnostic, Edit, Role};
use crate::ir::*;
use crate::source::Span;

const LEAF: &str = "gc-leaf-function";

#[derive(Clone, Copy, PartialEq, EnumString, VariantNames)]
enum Key {
    #[strum(serialize = "gc-collects")]
    Collects,
    #[strum(serialize = "gc-requests")]
    Requests,
    #[strum(serialize = "gc-allocates")]
    Allocates,
    #[strum(serialize = "gc-references")]
    References,
    #[strum(serialize = "gc-pinned")]
    Pinned,
    #[strum(serialize = "gc-root")]
    Root,
    #[strum(serialize = "gc-unroot")]
    Unroot,
    #[strum(serialize = "gc-barrier")]
    Barrier,
    #[strum(serialize = "gc-interior")]
    Interior,
    #[strum(serialize = "gc-tags")]
    Tags,
}

/// What an attribute stands on.
#[derive(Clone, Copy, PartialEq)]
enum Bearer {
    Function,
    Param(usize),
    Variable(Symbol),
    Other,
}

/// An attribute of ours or, without a key, one whose name looks like that.
struct Written<'m> {
    key: Option<Key>,
    name: &'m str,
    value: &'m str,
    bearer: Bearer,
}

impl Runtime {
    /// `None` if the module describes none. Also gives the mistakes in the description.
    pub fn read(module: &Module, text: &str) -> (Option<Runtime>, Vec<Diagnostic>) {
        let sets = || module.attribute_sets.iter().map(|(set, _)| set);
        if sets().all(|set| written(module, set, Bearer::Other).next().is_none()) {
            return (None, Vec::new());
        }
        let functions = module.functions.iter().map(|(id, it)| (id, on_function(module, it)));
        let variables = module.variables.values().map(|it| {
            (
                it,
                Vec::from_iter(written(
                    module,
                    it.attributes,
                    Bearer::Variable(module.linked(it.name)),
                )),
            )
        });
        let (functions, variables) = (Vec::from_iter(functions), Vec::from_iter(variables));
        let is_ours = |all: &[Written]| all.iter().any(|it| it.key.is_some());
        let by_functions =
            functions.iter().filter(|it| is_ours(&it.1)).map(|it| module.unit_of(it.0));
        let by_variables =
            variables.iter().filter(|it| is_ours(&it.1)).map(|it| module.unit_at(it.0.span.start));
        let descriptions = IndexSet::from_iter(by_functions.chain(by_variables));

        let mut reader = Reader { module, text, runtime: Runtime::default(), errors: Vec::new() };
        for (id, all) in &functions {
            let function = &module.functions[*id];
            let is_described =
                descriptions.contains(&module.unit_of(*id)) && !function.span.is_empty();
            reader.check_names(all, function.span, is_described);
            if is_described && function.intrinsic.is_none() {
                reader.function(*id, all);
            }
        }
        for (variable, all) in &variables {
            let is_described = descriptions.contains(&module.unit_at(variable.span.start));
            reader.check_names(all, variable.span, is_described);
            reader.runtime.names.extend(is_described.then(|| module.linked(variable.name)));
            for it in all {
                let result = reader.on_runtime(it);
                reader.report(it.name, variable.span, result);
            }
        }
        ((!descriptions.is_empty()).then_some(reader.runtime), reader.errors)
    }
}

/// Whether the text has the name of one of the attributes, in quotes.
#[cfg(any(feature = "cli", feature = "worker"))]
pub fn may_describe_runtime(text: &str) -> bool {
    Key::VARIANTS.iter().any(|name| text.contains(&format!("\"{name}\"")))
}

fn nearest(name: &str) -> Option<&'static str> {
    let is_near = |known: &&str| strsim::damerau_levenshtein(known, name) <= known.len() / 5;
    Key::VARIANTS.iter().copied().find(is_near)
}

fn written(
    module: &Module,
    set: AttributeSetId,
    bearer: Bearer,
) -> impl Iterator<Item = Written<'_>> {
    module.attribute_sets[set].iter().filter_map(move |attribute| {
        let Attribute::String(name, value) = attribute else { return None };
        let (name, value) =
            (&module.symbols[name], value.map_or("", |it| module.symbols[it].trim()));
        let is_like_ours = name != LEAF && (name.starts_with("gc-") || nearest(name).is_some());
        is_like_ours.then(|| Written { key: name.parse().ok(), name, value, bearer })
    })
}

fn on_function<'m>(module: &'m Module, function: &Function) -> Vec<Written<'m>> {
    let Attributes { function: own, result, params } = &function.attributes;
    let params = params.iter().enumerate().map(|(index, &set)| (set, Bearer::Param(index)));
    let calls = function.body.insts.values().filter_map(|inst| Some(&inst.call()?.attributes));
    let on_calls = calls.flat_map(|it| it.params.iter().chain([&it.function, &it.result]));
    let elsewhere = on_calls.chain([result]).map(|&set| (set, Bearer::Other));
    let sets = [(*own, Bearer::Function)].into_iter().chain(params).chain(elsewhere);
    sets.flat_map(|(set, bearer)| written(module, set, bearer)).collect()
}

struct Reader<'m> {
    module: &'m Module,
    text: &'m str,
    runtime: Runtime,
    errors: Vec<Diagnostic>,
}

impl Reader<'_> {
    /// Where the attribute `name` of what stands at `owner` is written: there, or in a group.
    fn place(&self, name: &str, owner: Span) -> Span {
        let unit = self.module.units.get(self.module.unit_at(owner.start));
        let whole = unit.map_or(Span::new(0, self.text.len()), |unit| unit.span);
        let groups = self.text[whole.range()].find("attributes #");
        let groups = groups.map(|at| Span { start: whole.start + at as u32, ..whole });
        let quoted = format!("\"{name}\"");
        let find = |within: Span| {
            let at = self.text[within.range()].find(&quoted)?;
            Some(Span::new(at, at + quoted.len()).shifted(within.start))
        };
        find(owner).or_else(|| find(groups?)).unwrap_or(owner)
    }

    /// `result` fails with the end of a sentence about the attribute.
    fn report(&mut self, name: &str, owner: Span, result: Result<(), String>) {
        if let Err(why) = result {
            let message = format!("`\"{name}\"` {why}");
            self.errors.push(Diagnostic::error(Code::BadRuntime, self.place(name, owner), message));
        }
    }

    /// Outside a description, a name that is not close to ours is the front end's own.
    fn check_names(&mut self, all: &[Written], owner: Span, is_described: bool) {
        for &Written { name, .. } in all.iter().filter(|it| it.key.is_none()) {
            let is_leaf = is_described && strsim::damerau_levenshtein(LEAF, name) <= 3;
            let meant = nearest(name).or(is_leaf.then_some(LEAF));
            if meant.is_none() && !is_described {
                continue;
            }
            let span = self.place(name, owner);
            let message = format!("`\"{name}\"` is no attribute of a runtime's description");
            let error = Diagnostic::error(Code::BadRuntime, span, message)
                .help(format!("These are `{}`.", Key::VARIANTS.join("`, `")));
            self.errors.push(match meant.filter(|_| span != owner) {
                Some(it) => error.fix(
                    format!("Use `\"{it}\"`"),
                    vec![Edit { span, replacement: format!("\"{it}\"") }],
                ),
                None => error,
            });
        }
    }

    fn function(&mut self, id: FunctionId, all: &[Written]) {
        let (module, function) = (self.module, &self.module.functions[id]);
        let has_keys = all.iter().any(|it| it.key.is_some());
        let set = &module.attribute_sets[function.attributes.function];
        let is_leaf = set.string(Symbol::GC_LEAF_FUNCTION).is_some();
        let kind = if let Some(Meaning::AllocKind(it)) = set.meaning(Symbol::ALLOCKIND) {
            it
        } else {
            AllocKind::empty()
        };
        let size = match set.meaning(Symbol::ALLOCSIZE) {
            Some(Meaning::AllocSize(size, count)) => {
                Some(Amount::product([size].into_iter().chain(count).map(|it| it as usize)))
            }
            _ => None,
        };
        let returns_gc_pointer =
            module.types.address_space(module.view(id).signature().result) > Some(0);
        let allocates = all.iter().any(|it| it.key == Some(Key::Allocates))
            || (returns_gc_pointer && (size.is_some() || kind.contains(AllocKind::ALLOC)));
        let is_zeroed = kind.contains(AllocKind::ZEROED);
        let mut routine = Routine {
            collects: if is_leaf { Collects::Never } else { Collects::Unsaid },
            requests: false,
            allocator: allocates.then_some(Allocator {
                size,
                references: None,
                is_zeroed,
                is_pinned: false,
            }),
            registers: None,
            unregisters: None,
            barrier: None,
            is_model: has_keys && function.is_defined() && function.gc.is_none(),
            described_at: id,
        };
        for it in all {
            let result = self.on_routine(&mut routine, it);
            self.report(it.name, function.span, result);
        }
        self.runtime.names.insert(module.linked(function.name));
        self.keep(module.linked_function(id), routine);
    }

    /// Two descriptions may repeat each other, or one may only declare what the other describes.
    fn keep(&mut self, linked: FunctionId, routine: Routine) {
        let known = self.runtime.routines.entry(linked).or_insert_with(|| routine.clone());
        let said = |it: &Routine| Routine { described_at: linked, is_model: false, ..it.clone() };
        let says_more = |it: &Routine| {
            let has_role =
                it.registers.is_some() || it.unregisters.is_some() || it.barrier.is_some();
            has_role || it.requests || it.allocator.is_some()
        };
        let is_bare = |one: &Routine, other: &Routine| {
            !says_more(one) && [Collects::Unsaid, other.collects].contains(&one.collects)
        };
        if is_bare(known, &routine) && !known.is_model {
            *known = routine;
        } else if said(known) != said(&routine) && !is_bare(&routine, known) {
            let [here, there] =
                [routine.described_at, known.described_at].map(|id| &self.module.functions[id]);
            let message = format!(
                "another module describes `@{}` differently",
                &self.module.symbols[here.name]
            );
            let error = Diagnostic::error(Code::BadRuntime, here.place(here.name_span), message);
            self.errors.push(error.label(
                Role::Definition,
                there.place(there.name_span),
                "the other description",
            ));
        }
    }

    fn on_routine(&mut self, routine: &mut Routine, it: &Written) -> Result<(), String> {
        let view = self.module.view(routine.described_at);
        let amount = |text| {
            Amount::parse(text, self.module, view.function)
                .map_err(|why| format!("cannot be read: {why}"))
        };
        let is_pointer = |ty| self.module.types.is_pointer(ty);
        let without_allocator = "is for a function that has `\"gc-allocates\"`";
        let Some(key) = it.key else { return Ok(()) };
        if matches!(key, Key::Collects | Key::Requests | Key::Pinned | Key::Unroot)
            && !it.value.is_empty()
        {
            return Err("takes no value".into());
        }
        match (key, it.bearer) {
            (Key::Collects, Bearer::Function) if routine.collects == Collects::Never => {
                return Err(format!("contradicts `\"{LEAF}\"`"));
            }
            (Key::Collects, Bearer::Function) => routine.collects = Collects::Always,
            (Key::Requests, Bearer::Function) => {
                (routine.requests, self.runtime.relies_on_polls) = (true, true)
            }
            (Key::Allocates, Bearer::Function) if !is_pointer(view.signature().result) => {
                return Err("is for a function that returns a pointer".into());
            }
            (Key::Allocates, Bearer::Function) if it.value.is_empty() => {}
            (Key::Allocates, Bearer::Function) => {
                routine.allocator.as_mut().ok_or(without_allocator)?.size = Some(amount(it.value)?)
            }
            (Key::Pinned, Bearer::Function) => {
                routine.allocator.as_mut().ok_or(without_allocator)?.is_pinned = true
            }
            (Key::References, Bearer::Function) => {
                let ranges = it.value.split(',').filter(|_| it.value != "none").map(|range| {
                    let expected = "takes `none`, or ranges of bytes such as `8..8 + 8 * %count`";
                    let (from, to) = range.split_once("..").ok_or(expected)?;
                    Ok((amount(from)?, (!to.trim().is_empty()).then(|| amount(to)).transpose()?))
                });
                let ranges = ranges.collect::<Result<_, String>>()?;
                routine.allocator.as_mut().ok_or(without_allocator)?.references = Some(ranges);
            }
            (Key::Root | Key::Unroot, Bearer::Param(at))
                if !is_pointer(view.signature().params[at]) =>
            {
                return Err("is for a parameter that is a pointer".into());
            }
            (Key::Root, Bearer::Param(at)) => {
                let word = Amount::number(i64::from(self.module.data_layout.pointer_bits(1) / 8));
                routine.registers =
                    Some((at, if it.value.is_empty() { word } else { amount(it.value)? }));
            }
            (Key::Unroot, Bearer::Param(at)) => routine.unregisters = Some(at),
            (Key::Barrier, Bearer::Param(_)) if !matches!(it.value, "" | "object" | "field") => {
                return Err("takes `object` or `field`".into());
            }
            (Key::Barrier, Bearer::Param(argument)) => {
                routine.barrier = Some(Barrier { argument, takes_field: it.value == "field" });
                self.runtime.has_barrier = true;
            }
            _ => return self.on_runtime(it),
        }
        Ok(())
    }

    /// What is said of a global, or of the runtime as a whole.
    fn on_runtime(&mut self, it: &Written) -> Result<(), String> {
        let (runtime, Some(key)) = (&mut self.runtime, it.key) else { return Ok(()) };
        match (key, it.bearer) {
            (Key::Root | Key::Barrier, Bearer::Variable(_)) if !it.value.is_empty() => {
                return Err("takes no value on a global".into());
            }
            (Key::Root, Bearer::Variable(name)) => runtime.roots.push(name),
            (Key::Barrier, Bearer::Variable(name)) => {
                runtime.card_tables.push(name);
                runtime.has_barrier = true;
            }
            (Key::Interior, Bearer::Function | Bearer::Variable(_)) => {
                for word in it.value.split(',').map(str::trim) {
                    *match word {
                        "stored" => &mut runtime.may_store_interior,
                        "passed" => &mut runtime.may_pass_interior,
                        _ => return Err("takes `stored`, `passed` or `stored,passed`".into()),
                    } = true;
                }
            }
            (Key::Tags, Bearer::Function | Bearer::Variable(_)) => {
                let mask = it.value.parse().ok().filter(|mask| (1..8).contains(mask));
                let mask = mask.ok_or("takes a mask of low bits, from 1 to 7")?;
                if ![0, mask].contains(&runtime.tag_mask) {
                    return Err(format!("contradicts the earlier mask, {}", runtime.tag_mask));
                }
                runtime.tag_mask = mask;
            }
            (Key::Root | Key::Barrier, _) => {
                return Err("belongs on a parameter of a function, or on a global".into());
            }
            (Key::Unroot, _) => return Err("belongs on a parameter of a function".into()),
            _ => return Err("belongs on a function, after its parameters".into()),
        }
        Ok(())
    }
}
