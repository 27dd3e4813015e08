//! Reads version 3 stack maps, in whatever form they come. It knows nothing of IR, so that the fuzz
//! target can hold it alone.

mod arch;
mod assembly;
mod dump;
mod map;
mod objects;
mod section;

use std::borrow::Cow;

pub use arch::Arch;
pub use map::{Frame, Kind, LiveOut, Location, Map, Record};

const NO_MAP: &str = "it has no stack map. `llc` writes one only for a module with a statepoint, and \
                      a linker that collects unused sections may drop it";

/// `None` if `bytes` are no form of a map, and so may be IR. The error says what is wrong, and where.
pub fn read(bytes: &[u8]) -> Option<Result<Map, String>> {
    let mut map = Map::default();
    let outcome = match object::FileKind::parse(bytes) {
        Ok(_) => objects::read(bytes, &mut map),
        Err(_) if matches!(bytes, [1..=3, 0, 0, 0, ..]) => {
            section::read(bytes, false, None, &mut map).map(drop).map_err(|it| it.to_string())
        }
        Err(_) => {
            let text = decode(bytes);
            if lines(&text).any(|(_, line)| assembly::opens_map(line)) {
                assembly::read(&text, &mut map)
            } else if lines(&text).any(|(_, line)| dump::is_telling(line)) {
                dump::read(&text, &mut map)
            } else if lines(&text).next().is_some_and(|(_, line)| assembly::opens_file(line)) {
                Ok(())
            } else {
                return None;
            }
        }
    };
    Some(outcome.and_then(|()| if map.parts == 0 { Err(NO_MAP.into()) } else { Ok(map) }))
}

/// PowerShell redirects output as UTF-16.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xFF, 0xFE, rest @ ..] => {
            let units = rest.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
            String::from_utf16_lossy(&Vec::from_iter(units)).into()
        }
        _ => String::from_utf8_lossy(bytes),
    }
}

/// Each line with its number, and without the margin of a quotation.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_margin = |it: char| it.is_whitespace() || matches!(it, '>' | '\u{feff}');
    let lines = text.split(if text.contains('\n') { '\n' } else { '\r' });
    (1..).zip(lines.map(move |line| line.trim_start_matches(is_margin).trim_end()))
}

/// A function's name in the IR, given that of its symbol.
fn unmangled(symbol: &str, is_mach_o: bool) -> String {
    let prefixes: &[&str] = if is_mach_o { &["_", "l_", "L_"] } else { &[".L"] };
    prefixes.iter().find_map(|prefix| symbol.strip_prefix(prefix)).unwrap_or(symbol).to_owned()
}
