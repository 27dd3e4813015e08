//! Assembles the directives of a stack map section, and reads the bytes.

use rustc_hash::FxHashMap;

use super::{Arch, Map, lines, section, unmangled};

/// No map has more padding in one place.
const MAX_PADDING: usize = 64;

pub fn opens_file(line: &str) -> bool {
    let directives = [".file", ".text", ".section", ".def", ".attribute", ".build_version"];
    line.split_whitespace().next().is_some_and(|word| directives.contains(&word))
}

pub fn opens_map(line: &str) -> bool {
    line.starts_with("__LLVM_StackMaps:")
        || (line.starts_with(".section") && line.contains("llvm_stackmaps"))
}

pub fn read(text: &str, map: &mut Map) -> Result<(), String> {
    let arch = arch_of(text);
    let is_mach_o = ["__llvm_stackmaps", " Ltmp", "\tLtmp"].iter().any(|sign| text.contains(sign));
    let mut lines = lines(text).peekable();
    while lines.any(|(_, line)| opens_map(line)) {
        let mut assembled = Assembled::default();
        while let Some(&(number, line)) = lines.peek() {
            let is_next_map = opens_map(line) && !assembled.bytes.is_empty();
            if is_next_map
                || !assembled.add(number, line).map_err(|why| format!("line {number}: {why}"))?
            {
                break;
            }
            lines.next();
        }
        assembled.read(arch, is_mach_o, map)?;
    }
    Ok(())
}

/// Assembly does not name its target, but each has its own directives and instructions.
fn arch_of(text: &str) -> Option<Arch> {
    lines(text).find_map(|(_, line)| match line.split_whitespace().next()? {
        "retq" | "callq" | ".intel_syntax" => Some(Some(Arch::X86_64)),
        "bl" | "blr" | ".xword" => Some(Some(Arch::AArch64)),
        "addi.d" | ".dword" => Some(None),
        ".attribute" => Some(Some(Arch::RiscV)),
        _ => None,
    })?
}

#[derive(Default)]
struct Assembled<'a> {
    bytes: Vec<u8>,
    /// What stands in place of a number, by its offset.
    symbols: FxHashMap<usize, &'a str>,
    /// The offset at which each line begins, with its number.
    lines: Vec<(usize, usize)>,
}

impl<'a> Assembled<'a> {
    /// Whether the line belongs to the section.
    fn add(&mut self, line_number: usize, line: &'a str) -> Result<bool, String> {
        let line = unquoted(line, &['#', ';', '/']).next().unwrap_or_default().trim_end();
        if line.is_empty() || opens_map(line) {
            return Ok(true);
        }
        let (directive, operands) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let operands = unquoted(operands, &[',']).map(str::trim);
        let first =
            operands.clone().next().and_then(number).and_then(|it| usize::try_from(it).ok());
        let length = self.bytes.len();
        let width = match directive {
            ".byte" => 1,
            ".short" | ".hword" | ".half" | ".2byte" | ".value" => 2,
            ".long" | ".word" | ".int" | ".4byte" => 4,
            ".quad" | ".xword" | ".dword" | ".8byte" => 8,
            ".p2align" | ".balign" | ".zero" | ".space" => {
                let amount = match directive {
                    ".p2align" => first.filter(|&power| power < 16).map(|power| 1 << power),
                    _ => first,
                };
                let amount = amount.filter(|&amount| amount <= MAX_PADDING);
                let amount =
                    amount.ok_or_else(|| format!("no stack map has this `{directive}`"))?;
                let end = if directive.ends_with("align") {
                    length.next_multiple_of(amount.max(1))
                } else {
                    length + amount
                };
                self.bytes.resize(end, 0);
                return Ok(true);
            }
            ".globl" | ".global" => return Ok(length == 0),
            _ => return Ok(false),
        };
        self.lines.push((length, line_number));
        for operand in operands {
            let bits = 8 * width;
            match number(operand) {
                Some(value) if (-1 << (bits - 1)..1 << bits).contains(&value) => {
                    self.bytes.extend(&value.to_le_bytes()[..width]);
                }
                None if width >= 4 && operand.starts_with(|it: char| !it.is_ascii_digit()) => {
                    self.symbols.insert(self.bytes.len(), operand);
                    self.bytes.extend(&[0; 8][..width]);
                }
                _ => return Err(format!("this `{directive}` has no number of {bits} bits")),
            }
        }
        Ok(true)
    }

    fn read(mut self, arch: Option<Arch>, is_mach_o: bool, map: &mut Map) -> Result<(), String> {
        let lines = self.lines;
        let line_of = |at| match lines[..lines.partition_point(|&(start, _)| start <= at)].last() {
            Some((_, line)) => format!("line {line}, "),
            None => String::new(),
        };
        let (first_frame, first_record) = (map.frames.len(), map.records.len());
        let fields = section::read(&self.bytes, false, arch, map)
            .map_err(|flaw| format!("{}{flaw}", line_of(flaw.at)))?;
        for (frame, at) in map.frames[first_frame..].iter_mut().zip(fields.addresses) {
            frame.name =
                self.symbols.remove(&at).map(|it| unmangled(it.trim_matches('"'), is_mach_o));
        }
        for (record, at) in map.records[first_record..].iter_mut().zip(fields.offsets) {
            record.offset = record.offset.filter(|_| self.symbols.remove(&at).is_none());
        }
        self.symbols.keys().min().map_or(Ok(()), |&at| {
            Err(format!(
                "{}at byte offset {at} of the stack map section: a number must stand here",
                line_of(at)
            ))
        })
    }
}

/// The pieces of `text` between those `marks` that stand outside quotes.
fn unquoted<'a>(text: &'a str, marks: &'static [char]) -> impl Iterator<Item = &'a str> + Clone {
    let mut is_quoted = false;
    text.split(move |character| {
        is_quoted ^= character == '"';
        !is_quoted && marks.contains(&character)
    })
}

fn number(text: &str) -> Option<i128> {
    text.strip_prefix("0x")
        .map_or_else(|| text.parse(), |digits| i128::from_str_radix(digits, 16))
        .ok()
}
