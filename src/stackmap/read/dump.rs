//! What `llvm-readobj --stackmap` prints: all of it, or some whole records.

use super::{Arch, Frame, Kind, LiveOut, Location, Map, Record, lines};

const VERSION: &str = "LLVM StackMap Version:";
const RECORD: &str = "Record ID:";

pub fn is_telling(line: &str) -> bool {
    [VERSION, RECORD, "AddressSize:"].iter().any(|start| line.starts_with(start))
}

pub fn read(text: &str, map: &mut Map) -> Result<(), String> {
    let mut reader = Reader { map, arch: None, part: None, locations_due: None };
    let mut last = 0;
    for (number, line) in lines(text).filter(|(_, line)| !line.is_empty()) {
        reader.line(line).map_err(|why| format!("line {number}: {why}"))?;
        last = number;
    }
    reader.end_part().map_err(|why| format!("line {last}: {why}"))
}

struct Reader<'a> {
    map: &'a mut Map,
    arch: Option<Arch>,
    part: Option<Part>,
    /// How many locations the open record must have, once that is said.
    locations_due: Option<usize>,
}

#[derive(Default)]
struct Part {
    first_frame: usize,
    first_record: usize,
    /// What its "Num" lines say.
    functions: Option<usize>,
    records: Option<usize>,
    /// It lists no functions, so its records get one frame of which nothing is known.
    is_excerpt: bool,
}

/// The first `N` numbers in `line`.
fn numbers<const N: usize>(line: &str) -> Result<[i128; N], String> {
    let all = Vec::from_iter(all_numbers(line).take(N));
    all.try_into().map_err(|_| "this line is cut short, or a number in it is too large".into())
}

fn all_numbers(line: &str) -> impl Iterator<Item = i128> {
    line.split(|it: char| !it.is_ascii_digit() && it != '-').filter_map(|word| word.parse().ok())
}

fn fit<T: TryFrom<i128>>(number: i128) -> Result<T, String> {
    T::try_from(number).map_err(|_| format!("{number} is out of range"))
}

/// The dump prints signed fields as unsigned.
fn signed_32(number: i128) -> Result<i64, String> {
    fit::<u32>(number).map(|it| it as i32).or_else(|_| fit(number)).map(i64::from)
}

impl Reader<'_> {
    fn part(&mut self) -> &mut Part {
        let (first_frame, first_record) = (self.map.frames.len(), self.map.records.len());
        self.part.get_or_insert(Part { first_frame, first_record, ..Part::default() })
    }

    fn line(&mut self, line: &str) -> Result<(), String> {
        let Some((key, rest)) = line.split_once(':') else { return Ok(()) };
        match key {
            "Arch" => self.arch = Arch::named(rest.trim()),
            _ if line.starts_with(VERSION) => {
                self.end_part()?;
                self.part();
                let [version] = numbers(rest)?;
                if version != 3 {
                    return Err(format!(
                        "the version is {version}, and only version 3 can be read"
                    ));
                }
            }
            "Num Functions" => self.part().functions = Some(fit(numbers::<1>(rest)?[0])?),
            "Num Records" => self.part().records = Some(fit(numbers::<1>(rest)?[0])?),
            "Function address" => self.function(rest)?,
            _ if line.starts_with(RECORD) => self.record(rest)?,
            _ if key.ends_with("locations") && !self.map.records.is_empty() => {
                self.locations_due = Some(fit(numbers::<1>(key)?[0])?);
            }
            _ if key.ends_with("live-outs") => self.live_outs(rest)?,
            _ if key.starts_with('#') && self.locations_due.is_some() => {
                self.map.locations.push(location(rest.trim_start())?);
                self.map
                    .records
                    .last_mut()
                    .into_iter()
                    .for_each(|record| record.locations.end += 1);
            }
            _ => {}
        }
        Ok(())
    }

    fn function(&mut self, line: &str) -> Result<(), String> {
        let &mut Part { first_frame, first_record, .. } = self.part();
        if self.map.records.len() > first_record {
            return Err("a function is listed among the records".into());
        }
        let [address, size, count] = numbers(line)?;
        let first = self.map.frames[first_frame..].last().map_or(first_record, |it| it.records.end);
        let records = first..first.saturating_add(fit(count)?);
        let (address, size) = (fit(address)?, Some(fit(size)?));
        self.map.frames.push(Frame {
            part: self.map.parts,
            arch: self.arch,
            name: None,
            address,
            size,
            records,
        });
        Ok(())
    }

    fn record(&mut self, line: &str) -> Result<(), String> {
        self.end_record()?;
        let (index, first_frame) = (self.map.records.len(), self.part().first_frame);
        if self.map.frames.len() == first_frame {
            self.part().is_excerpt = true;
            let (part, arch, records) = (self.map.parts, self.arch, index..usize::MAX);
            self.map.frames.push(Frame { part, arch, records, ..Frame::default() });
        }
        let frame = self.map.frames.partition_point(|frame| frame.records.end <= index);
        if frame == self.map.frames.len() {
            return Err("there are more records than the functions claim".into());
        }
        let ([id, offset], first) = (numbers(line)?, self.map.locations.len());
        let (id, offset) = (fit(id)?, Some(fit(offset)?));
        self.map.records.push(Record {
            frame,
            id,
            offset,
            locations: first..first,
            live_outs: Vec::new(),
        });
        // No count is as large, so a record without its "locations" line is found out.
        self.locations_due = Some(usize::MAX);
        Ok(())
    }

    fn live_outs(&mut self, list: &str) -> Result<(), String> {
        let Some(record) = self.map.records.last_mut() else { return Ok(()) };
        for &[register, size] in
            Vec::from_iter(all_numbers(&list.replace("-byte", ""))).as_chunks().0
        {
            record.live_outs.push(LiveOut { register: fit(register)?, size: fit(size)? });
        }
        self.end_record()
    }

    fn end_record(&mut self) -> Result<(), String> {
        let found = self.map.records.last().map_or(0, |record| record.locations.len());
        match self.locations_due.take() {
            Some(usize::MAX) => Err("a record is cut short before its locations".into()),
            Some(due) if due != found => {
                Err(format!("a record claims {due} locations, but lists {found}"))
            }
            _ => Ok(()),
        }
    }

    fn end_part(&mut self) -> Result<(), String> {
        self.end_record()?;
        let Some(part) = self.part.take() else { return Ok(()) };
        let (frames, end) = (&mut self.map.frames[part.first_frame..], self.map.records.len());
        if part.is_excerpt {
            frames[0].records.end = end;
        }
        let claimed = frames.last().map_or(0, |frame| frame.records.end - part.first_record);
        let records = end - part.first_record;
        for (what, claimed, found) in [
            ("functions", part.functions, frames.len() - usize::from(part.is_excerpt)),
            ("records", part.records, records),
            ("records", Some(claimed), records),
        ] {
            if let Some(claimed) = claimed.filter(|&claimed| claimed != found) {
                return Err(format!(
                    "the count of {what} is {claimed}, but the text lists {found}. Is it cut short?"
                ));
            }
        }
        if records == 0 && part.records.is_none() {
            return Err("the text is cut short before its records".into());
        }
        self.map.parts += 1;
        Ok(())
    }
}

fn location(text: &str) -> Result<Location, String> {
    let (kind, register, number, size) = match text.split_whitespace().next().unwrap_or_default() {
        "Register" => numbers(text).map(|[register, size]| (Kind::Register, register, 0, size))?,
        word @ ("Direct" | "Indirect") => {
            let [register, offset, size] = numbers(text)?;
            let kind = if word == "Direct" { Kind::Direct } else { Kind::Indirect };
            (kind, register, signed_32(offset)?, size)
        }
        "Constant" => {
            let [value, size] = numbers(text)?;
            (Kind::Constant, 0, signed_32(value)?, size)
        }
        "ConstantIndex" => {
            let [_, value, size] = numbers(text)?;
            (Kind::Constant, 0, fit::<u64>(value)? as i64, size)
        }
        _ => return Err("this is no kind of location".into()),
    };
    Ok(Location { kind, size: fit(size)?, register: fit(register)?, number })
}
