//! The grammar of a module, in nom. Names that may be defined later are left to `link`.

mod attributes;
mod bodies;
mod calls;
mod constants;
mod expressions;
mod floats;
mod fragments;
mod functions;
mod globals;
mod input;
mod instructions;
pub mod keywords;
mod locals;
mod memory;
mod metadata;
mod operators;
mod problem;
mod state;
mod types;
mod typing;

use nom::Parser;
use nom::sequence::preceded;

pub use input::too_deep;
pub use metadata::{operand_count, record_kind};
pub use problem::suggest;
pub use state::State;

use self::input::*;
use super::assumptions::Assumptions;
use super::lexer::Kind;
use super::text::Text;
use super::{MAX_ERRORS, Mode, spelling};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::DataLayout;

/// Strict reading stops at the first error. Lenient reading goes on at the next definition.
pub fn parse(text: &Text, mode: Mode, assumptions: Assumptions) -> State {
    let state = State { assumptions, ..State::default() }.into();
    let context =
        Context { source: &text.content, text, mode, state, strategy: Default::default() };
    let mut input = Input::at(&context, 0);
    while input.kind() != Kind::End {
        input = match statement(input) {
            Ok((rest, ())) => rest,
            Err(failure) => {
                let error = problem::explain(&context, failure);
                let errors = &mut input.state().errors;
                errors.push(error);
                if mode == Mode::Strict || errors.len() == MAX_ERRORS {
                    break;
                }
                next_statement(input)
            }
        };
    }
    context.state.into_inner()
}

/// The first statement after the one at `start`, which could not be read.
fn next_statement(start: Input) -> Input {
    let mut in_function = start.is("define") || start.is("{");
    let mut input = start.advance();
    while input.kind() != Kind::End {
        if input.starts_line() {
            in_function &= !input.is("}");
            let opens_statement = match input.kind() {
                Kind::Word => keywords::opens_statement(input.text()) && !input.is("uselistorder"),
                Kind::Local => !in_function && input.advance().advance().is("type"),
                Kind::Global | Kind::Comdat | Kind::MetadataName | Kind::MetadataNumber => {
                    input.advance().is("=")
                }
                Kind::Mark => input.is("{") && input.span().is_empty(),
                _ => false,
            };
            if opens_statement {
                break;
            }
        }
        input = input.advance();
    }
    input
}

fn statement(input: Input) -> Parsed<()> {
    match (input.kind(), input.text()) {
        (Kind::Word, "define") => functions::definition(input),
        (Kind::Word, "declare") => functions::declaration(input),
        (Kind::Word, "attributes") => attributes::group(input),
        (Kind::Word, "target") => target(input.advance()),
        (Kind::Word, "source_filename") => preceded(token("="), string)
            .map(|name| input.state().module.source_filename = Some(name))
            .parse(input.advance()),
        (Kind::Word, "module") => written((token("module"), token("asm"), string))
            .map(|line| input.state().module.preamble.push(line))
            .parse(input),
        (Kind::Word, "uselistorder" | "uselistorder_bb") => use_list_order(input),
        (Kind::Global, _) => globals::variable(input),
        (Kind::Comdat, _) => globals::comdat_definition(input),
        (Kind::Local, _) => type_definition(input),
        (Kind::MetadataNumber, _) => metadata::numbered_definition(input),
        (Kind::MetadataName, _) => metadata::named_definition(input),
        (Kind::Summary, _) => summary_entry(input),
        (Kind::Mark, "{") if input.span().is_empty() => fragments::loose_instructions(input),
        _ => Err(input.expected(problem::STATEMENT)),
    }
}

fn target(input: Input) -> Parsed<()> {
    let is_property = |word: &str| matches!(word, "triple" | "datalayout");
    let (rest, (property, (), (text, span))) =
        (word_where(is_property, "`triple` or `datalayout`"), token("="), spanned(string))
            .parse(input)?;
    let module = &mut input.state().module;
    if property == "triple" {
        module.triple = Some(text);
        module.data_layout.assume_target(&module.symbols[text]);
    } else {
        module.data_layout = DataLayout::parse(&module.symbols[text]).map_err(|part| {
            invalid(span, format!("`{}` makes no sense in a data layout", spelling::excerpt(part)))
        })?;
    }
    Ok((rest, ()))
}

fn use_list_order(input: Input) -> Parsed<()> {
    let (input, ()) = if input.is("uselistorder") {
        constants::typed_constant.map(drop).parse(input.advance())?
    } else {
        let (function, block) =
            (of_kind(Kind::Global, "a function"), of_kind(Kind::Local, "a block"));
        (function, token(","), block).map(drop).parse(input.advance())?
    };
    (token(","), list("{", number::<u32>, "}")).map(drop).parse(input)
}

/// `%name = type …`
fn type_definition(start: Input) -> Parsed<()> {
    /// Aliases of aliases could otherwise double in length with each line.
    const LONGEST_ALIAS: usize = 1024;
    let (input, _) = (token("="), token("type")).parse(start.advance())?;
    let name = start.name();
    let earlier = input.state().type_spans.insert(name, start.span());
    start.allow_repeat(earlier)?;
    let (rest, body) = if input.is("opaque") {
        (input.advance(), None)
    } else if input.is("{") || input.is("<") && input.advance().is("{") {
        nested(input, types::structure).map(|(rest, body)| (rest, Some(body.ty)))?
    } else {
        let (rest, alias) = types::value_type(input)?;
        let mut state = input.state();
        if state.mentions.types.contains_key(&name) {
            return Err(invalid(start.span(), "only a struct can be used before it is defined"));
        }
        if super::type_text(&state.module, alias.pointee.unwrap_or(alias.ty)).len() > LONGEST_ALIAS
        {
            let message = format!(
                "a named type other than a struct is limited to {LONGEST_ALIAS} characters"
            );
            return Err(fail(Diagnostic::error(Code::LimitExceeded, start.span(), message)));
        }
        state.aliases.insert(name, alias);
        return Ok((rest, ()));
    };
    input.state().module.types.definitions.insert(name, body);
    Ok((rest, ()))
}

/// `^0 = module: (…)`
fn summary_entry(input: Input) -> Parsed<()> {
    let (rest, _) =
        (token("="), of_kind(Kind::Label, "a kind of summary")).parse(input.advance())?;
    let (rest, ()) = nom::branch::alt((number::<u64>.map(drop), balanced("(", ")"))).parse(rest)?;
    let line = text_between(input, rest);
    input.state().module.summary.push(line);
    Ok((rest, ()))
}
