//! The few functions of the C library with which programs print, and handle bytes.

use std::fmt;

use fish_printf::{Arg, printf_c_locale};

use super::calls::Invocation;
use super::memory::Cell;
use super::*;
use crate::ir::Types;

/// The most bytes that one call reads or formats, and that a run prints.
const MAX_BYTES: usize = 1 << 20;
const MAX_OUTPUT: usize = 16 << 20;
/// Is printed in place of what the program does not decide.
const MADE_UP: &str = "<made up>";

impl Machine<'_> {
    /// The result of `call`, or `None` if its callee is none of those functions.
    pub(super) fn library_function(&mut self, call: &Invocation) -> Flow<Option<Datum>> {
        let Some(name) = call.callee.map(|id| self.module.view(id).name()) else { return Ok(None) };
        let types = &self.module.types;
        // A runtime may have its own function of such a name, which takes other things.
        let shape = call.args.iter().map(|arg| match arg[..] {
            [word] if types.is_pointer(word.ty) => 'p',
            [word] if types.int_width(word.ty).is_some() => 'i',
            _ => '?',
        });
        let shape = String::from_iter(shape);
        let number = |value: i64| Word::zero(Types::I64, 64).with(value as u128);
        let length = |at| Ok(usize::try_from(call.word(at)?.bits).unwrap_or(usize::MAX));
        let result = match (name, &*shape) {
            ("printf", _) if shape.starts_with('p') => {
                let text = self.formatted(call, 0)?;
                number(self.print(&text)?)
            }
            ("puts", "p") => {
                let text = self.string(call.scalar(0)?, MAX_BYTES)?.unwrap_or(MADE_UP.into());
                number(self.print(&[&text[..], b"\n"].concat())?)
            }
            ("putchar", "i") => {
                let (letter, byte) = (call.word(0)?, [call.word(0)?.bits as u8]);
                self.print(if letter.is_made_up { MADE_UP.as_bytes() } else { &byte })?;
                letter
            }
            ("snprintf", _) if shape.starts_with("pip") => {
                let text = self.formatted(call, 2)?;
                if let Some(room) = length(1)?.checked_sub(1) {
                    self.write_bytes(
                        call.scalar(0)?,
                        &[&text[..room.min(text.len())], &[0]].concat(),
                    )?;
                }
                number(text.len() as i64)
            }
            ("strlen", "p") => match self.string(call.scalar(0)?, MAX_BYTES)? {
                Some(text) => number(text.len() as i64),
                None => return Ok(None),
            },
            ("memcpy" | "memmove", "ppi") => {
                self.copy(call.scalar(0)?, call.scalar(1)?, call.word(2)?)?;
                call.word(0)?
            }
            ("memset", "pii") => {
                self.fill(call.scalar(0)?, call.word(1)?.bits as u8, call.word(2)?)?;
                call.word(0)?
            }
            ("memcmp" | "bcmp", "ppi") => {
                let left = self.bytes_until(call.scalar(0)?, length(2)?, None)?;
                let Some((left, right)) =
                    left.zip(self.bytes_until(call.scalar(1)?, length(2)?, None)?)
                else {
                    return Ok(None);
                };
                number(left.cmp(&right) as i64)
            }
            ("memchr", "pii") => match self.bytes_until(
                call.scalar(0)?,
                length(2)?,
                Some(call.word(1)?.bits as u8),
            )? {
                Some(before) if before.len() < length(2)? => {
                    call.word(0)?.plus(before.len() as i64)
                }
                Some(_) => number(0),
                None => return Ok(None),
            },
            ("exit", "i") | ("abort", "") => return Err(Ending::Left),
            _ => return Ok(None),
        };
        self.typed_result(call, &[result]).map(Some)
    }

    /// Gives the number of bytes.
    fn print(&mut self, text: &[u8]) -> Flow<i64> {
        if self.output.len() + text.len() > MAX_OUTPUT {
            return not_modelled(format!("printing more than {} MiB", MAX_OUTPUT >> 20));
        }
        self.output.extend(text);
        Ok(text.len() as i64)
    }

    fn string(&mut self, pointer: Argument, most: usize) -> Flow<Option<Vec<u8>>> {
        self.bytes_until(pointer, most, Some(0))
    }

    /// At `most` so many, without the byte `end`. `None` if the program has not decided them all.
    fn bytes_until(
        &mut self,
        (operand, address): Argument,
        most: usize,
        end: Option<u8>,
    ) -> Flow<Option<Vec<u8>>> {
        let (mut bytes, big_endian) = (Vec::new(), self.module.data_layout.big_endian);
        while bytes.len() < most {
            if bytes.len() == MAX_BYTES {
                return not_modelled("reading more than 1 MiB at once");
            }
            self.spend(1);
            let (object, at) =
                self.locate(operand, address.plus(bytes.len() as i64), FaultKind::StaleRead)?;
            match self.object(object).read(at, Word::zero(Types::I8, 8), big_endian) {
                Some(byte) if byte.is_made_up || byte.undefined => return Ok(None),
                Some(byte) if Some(byte.bits as u8) == end => break,
                Some(byte) => bytes.push(byte.bits as u8),
                None => return Ok(None),
            }
        }
        Ok(Some(bytes))
    }

    fn write_bytes(&mut self, target: Argument, bytes: &[u8]) -> Flow<()> {
        let cell =
            |&byte: &u8| Cell { word: Word::zero(Types::I8, 8).with(byte.into()), managed: false };
        self.overwrite(target, bytes.len() as i64, (0..).zip(bytes.iter().map(cell)).collect())
    }

    /// What `printf` makes of the format at `first`, and of the arguments after it.
    fn formatted(&mut self, call: &Invocation, first: usize) -> Flow<Vec<u8>> {
        let Some(format) = self.string(call.scalar(first)?, MAX_BYTES)? else {
            return Ok(MADE_UP.into());
        };
        let (mut text, mut positions, mut rest) =
            (Bounded(String::new()), first + 1.., &format[..]);
        while let Some(start) = rest.iter().position(|&byte| byte == b'%') {
            text.0.extend(as_chars(&rest[..start]));
            let is_last = |byte: &u8| !b"-+ #0123456789.*hlLjzt".contains(byte);
            let len = rest[start + 1..]
                .iter()
                .position(is_last)
                .map_or(rest.len() - start, |len| len + 2);
            let directive = String::from_iter(as_chars(&rest[start..start + len]));
            self.convert(call, &directive, &mut positions, &mut text)?;
            rest = &rest[start + len..];
        }
        self.spend(text.0.len());
        Ok(text.0.chars().map(|letter| letter as u8).chain(rest.iter().copied()).collect())
    }

    /// `directive` is one, such as `%-5ld`.
    fn convert(
        &mut self,
        call: &Invocation,
        directive: &str,
        positions: &mut impl Iterator<Item = usize>,
        text: &mut Bounded,
    ) -> Flow<()> {
        let count = directive.matches('*').count() + usize::from(directive != "%%");
        let given = positions.take(count).map(|at| call.scalar(at)).collect::<Flow<Vec<_>>>()?;
        let mut args = Vec::from_iter(
            given.iter().map(|(_, word)| Arg::SInt(word.signed() as i64, word.width.min(64) as u8)),
        );
        let mut is_known = given.iter().all(|(_, word)| !word.is_made_up && !word.undefined);
        if let Some((&(operand, word), arg)) = given.last().zip(args.last_mut()) {
            let narrow = if directive.contains("hh") {
                8
            } else if directive.contains('h') {
                16
            } else {
                64
            };
            let number = Word { width: word.width.min(narrow), ..word }.with(word.bits);
            *arg = match directive.chars().last() {
                Some('d' | 'i') => Arg::SInt(number.signed() as i64, number.width as u8),
                Some('u' | 'o' | 'x' | 'X' | 'p') => Arg::UInt(number.bits as u64),
                Some('c') => Arg::UInt((word.bits as u8).into()),
                Some('s') => {
                    let most = directive.split_once('.').map(|(_, precision)| {
                        match precision.starts_with('*') {
                            true => usize::try_from(given[given.len() - 2].1.signed())
                                .unwrap_or(usize::MAX),
                            false => {
                                precision.trim_end_matches(char::is_alphabetic).parse().unwrap_or(0)
                            }
                        }
                    });
                    let string = self.string((operand, word), most.unwrap_or(usize::MAX))?;
                    is_known &= string.is_some();
                    Arg::String(as_chars(&string.unwrap_or_default()).collect())
                }
                _ => Arg::Float(arithmetic::float(word)?),
            };
        }
        if !is_known {
            text.0 += MADE_UP;
            return Ok(());
        }
        printf_c_locale(text, directive, &mut args)
            .map(drop)
            .or_else(|_| not_modelled(format!("the format `{directive}`")))
    }
}

/// One character for each byte, since C counts widths in bytes.
fn as_chars(bytes: &[u8]) -> impl Iterator<Item = char> {
    bytes.iter().copied().map(char::from)
}

/// A short format can ask for a field of any width.
struct Bounded(String);

impl fmt::Write for Bounded {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.0 += more;
        if self.0.len() > 2 * MAX_BYTES { Err(fmt::Error) } else { Ok(()) }
    }
}
