//! What stays the same about a finding while the code around it goes.

use std::mem::{Discriminant, discriminant};

use super::forecast::llvm_states;
use crate::diagnostic::{Code, Diagnostic, Rule, Severity};
use crate::driver::Session;
use crate::ir::{FunctionView, InstId, Op, Value};
use crate::syntax::{lexer, type_text};

pub struct Identity {
    name: Name,
    /// `None` unless it stands at an instruction of a well-formed function.
    in_llvm: Option<InLlvm>,
}

impl Identity {
    pub fn of(session: &Session, found: &Diagnostic) -> Identity {
        Identity { name: Name::of(session, found), in_llvm: InLlvm::of(session, found) }
    }

    pub fn matches(&self, session: &Session, found: &Diagnostic) -> bool {
        self.name == Name::of(session, found)
            && (self.in_llvm.is_none() || self.in_llvm == InLlvm::of(session, found))
    }
}

#[derive(PartialEq)]
struct Name {
    kind: (Code, Severity, Rule),
    /// Empty for a number, as is `subject`, since what has no name is renumbered.
    function: Option<String>,
    /// The first word at its place: the name of a value, or an opcode.
    subject: Option<String>,
}

impl Name {
    fn of(session: &Session, found: &Diagnostic) -> Name {
        let (module, place) = (&session.module, &session.text[found.span.range()]);
        let function =
            session.outline().at(module, found.span.start).map(|it| &module.symbols[it.name]);
        let number_or =
            |name: &str| if name.parse::<u32>().is_ok() { String::new() } else { name.to_owned() };
        let word = lexer::tokens(place).next().map(|token| token.text(place));
        Name {
            kind: (found.code, found.severity, found.rule),
            function: function.map(number_or),
            subject: word.map(|word| number_or(word.trim_start_matches(['%', '@']))),
        }
    }
}

/// What decides how LLVM meets the instruction at fault. A bug report is about that.
#[derive(PartialEq)]
enum InLlvm {
    /// We know where `opt` fails, but not all on which the manner depends: it folds constants, and
    /// often trips only over a user. So the instruction keeps its neighbours.
    Fails {
        /// The type of each, and whether it is computed.
        inputs: Vec<(String, bool)>,
        first_user: Option<Discriminant<Op>>,
    },
    /// Whether its safepoint verifier reports a use there.
    Verifies { is_reported: bool },
}

impl InLlvm {
    fn of(session: &Session, found: &Diagnostic) -> Option<InLlvm> {
        let module = &session.module;
        let function = session.outline().at(module, found.span.start)?;
        let id = module.function_named(function.name).filter(|&id| session.is_well_formed(id))?;
        let view = module.view(id);
        let is_there =
            |&id: &InstId| view.function.place(view.body[id].span).touches(found.span.start);
        let inst = view.body.walk().map(|(_, id)| id).rfind(is_there)?;
        Some(match found.code {
            Code::OptFails | Code::OptMiscompiles | Code::CannotRewrite => neighbours(view, inst),
            _ => {
                let illegal = llvm_states(view).illegal_uses;
                InLlvm::Verifies { is_reported: illegal.iter().any(|it| it.at.user == inst) }
            }
        })
    }
}

fn neighbours(view: FunctionView, id: InstId) -> InLlvm {
    let (module, inst) = (view.module, &view.body[id]);
    let inputs = match inst.call() {
        _ if inst.is_phi() => &[],
        Some(_) => inst.args(),
        None => inst.uses(),
    };
    let describe = |value: Value| (type_text(module, view.type_of(value)), value.is_local());
    let mut insts = view.body.walk().map(|(_, id)| &view.body[id]);
    let user = insts.find(|user| user.uses().iter().any(|read| read.value == Value::Inst(id)));
    InLlvm::Fails {
        inputs: inputs.iter().map(|input| describe(input.value)).collect(),
        first_user: user.map(|user| discriminant(&user.op)),
    }
}
