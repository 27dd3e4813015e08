//! The grammar of a module, in nom. Names that may be defined later are left to `link`.

pub mod apart;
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
mod omissions;
mod operators;
mod orphans;
mod problem;
mod recall;
mod state;
mod types;
mod typing;

use nom::Parser;
use nom::branch::alt;
use nom::sequence::{preceded, separated_pair};

pub use input::too_deep;
pub use metadata::{operand_count, record_kind};
pub use problem::suggest;
pub use state::State;

use self::input::*;
use self::state::Reader;
use super::assumptions::Assumptions;
use super::lexer::Kind;
use super::text::Text;
use super::{MAX_ERRORS, Mode, spelling, strategy_comments};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{DataLayout, Symbol};

/// Strict reading stops at the first error. Lenient reading goes on at the next definition.
pub fn parse(text: &Text, mode: Mode, assumptions: Assumptions) -> State {
    parse_from(text, mode, State { assumptions, ..State::default() })
}

fn parse_from(text: &Text, mode: Mode, mut state: State) -> State {
    let strategies = strategy_comments(&text.content);
    state.strategies =
        strategies.map(|(span, it)| (text.span(span.start, span.end), it.to_owned())).collect();
    let mut reader = Reader::new(text, mode, state);
    while reader.token.kind != Kind::End {
        let start = reader.last_end;
        if let Err(failure) = statement(&mut reader) {
            reader.state.errors.push(problem::explain(reader.input(), failure));
            if mode == Mode::Strict || reader.state.errors.len() == MAX_ERRORS {
                break;
            }
            reader.seek(next_statement(reader.input().at(start)).last_end);
        }
    }
    reader.state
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

fn statement(reader: &mut Reader) -> Done {
    let input = reader.input();
    let follows_body = reader.state.bodies.as_ref().is_some_and(|bodies| !bodies.is_empty());
    match (input.kind(), input.text()) {
        // A body that is read later would see it, though it stands above. The text is read again.
        (Kind::Local, _) | (_, "target") if follows_body => Err(input.expected(problem::STATEMENT)),
        (Kind::Word, "define") => functions::definition(reader),
        (Kind::Word, "declare") => functions::declaration(reader),
        (Kind::Word, "attributes") => attributes::group(reader),
        (Kind::Word, "target") => target(reader),
        (Kind::Word, "source_filename") => reader
            .read(|input| preceded(token("="), string).parse(input.advance()))
            .map(|name| reader.state.module.source_filename = Some(name)),
        (Kind::Word, "module") => reader
            .read(|input| written((token("module"), token("asm"), string)).parse(input))
            .map(|line| reader.state.module.preamble.push(line)),
        (Kind::Word, "uselistorder" | "uselistorder_bb") => reader.read(use_list_order),
        (Kind::Global, _) => globals::variable(reader),
        (Kind::Comdat, _) => globals::comdat_definition(reader),
        (Kind::Local, _) => type_definition(reader),
        (Kind::MetadataNumber, _) => metadata::numbered_definition(reader),
        (Kind::MetadataName, _) => metadata::named_definition(reader),
        (Kind::Summary, _) => {
            reader.read(summary).map(|line| reader.state.module.summary.push(line))
        }
        (Kind::Mark, "{") if input.span().is_empty() => fragments::loose_instructions(reader),
        _ => Err(input.expected(problem::STATEMENT)),
    }
}

fn target(reader: &mut Reader) -> Done {
    let (is_triple, (text, span)) = reader.read(|input| {
        let property =
            word_where(|word| matches!(word, "triple" | "datalayout"), "`triple` or `datalayout`");
        separated_pair(property.map(|word| word == "triple"), token("="), spanned(string))
            .parse(input.advance())
    })?;
    let module = &mut reader.state.module;
    if is_triple {
        module.triple = Some(text);
    } else {
        module.data_layout = DataLayout::parse(&module.symbols[text]).map_err(|part| {
            invalid(span, format!("`{}` makes no sense in a data layout", spelling::excerpt(part)))
        })?;
    }
    if let Some(triple) = module.triple {
        module.data_layout.assume_target(&module.symbols[triple]);
    }
    Ok(())
}

fn use_list_order(input: Input) -> Parsed<()> {
    let block = (of_kind(Kind::Global, "a function"), token(","), of_kind(Kind::Local, "a block"));
    let (input, ()) = match input.is("uselistorder") {
        true => constants::typed_constant.map(drop).parse(input.advance())?,
        false => block.map(drop).parse(input.advance())?,
    };
    (token(","), list("{", number::<u32>, "}")).map(drop).parse(input)
}

/// `%name = type …`
fn type_definition(reader: &mut Reader) -> Done {
    /// Aliases of aliases could otherwise double in length with each line.
    const LONGEST_ALIAS: usize = 1024;
    let (start, name, span) = (reader.last_end, reader.input().name(), reader.input().span());
    reader.read(|input| (token("="), token("type")).parse(input.advance()))?;
    let earlier = reader.state.type_spans.insert(name, span);
    let input = reader.input();
    input.at(start).allow_repeat(earlier)?;
    if input.is("opaque") || input.is("{") || input.is("<") && input.advance().is("{") {
        let body = reader.read(|input| {
            let fields = |input| nested(input, types::structure);
            alt((token("opaque").map(|()| None), fields.map(|body| Some(body.ty)))).parse(input)
        })?;
        reader.state.module.types.definitions.insert(name, body);
        return Ok(());
    }
    let (alias, state) = (reader.read(types::value_type)?, &mut reader.state);
    if state.mentions.types.contains_key(&name) {
        return Err(invalid(span, "only a struct can be used before it is defined"));
    }
    if super::type_text(&state.module, alias.pointee.unwrap_or(alias.ty)).len() > LONGEST_ALIAS {
        let message =
            format!("a named type other than a struct is limited to {LONGEST_ALIAS} characters");
        return Err(fail(Diagnostic::error(Code::LimitExceeded, span, message)));
    }
    state.aliases.insert(name, alias);
    Ok(())
}

/// `^0 = module: (…)`
fn summary(input: Input) -> Parsed<Symbol> {
    let (name, kind) = (of_kind(Kind::Summary, "`^0`"), of_kind(Kind::Label, "a kind of summary"));
    written((name, token("="), kind, alt((number::<u64>.map(drop), balanced("(", ")")))))
        .parse(input)
}
