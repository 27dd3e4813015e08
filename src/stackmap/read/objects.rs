//! Finds the section in ELF, Mach-O and COFF files, and the names of its functions.

use object::read::archive::ArchiveFile;
use object::read::macho::{FatArch, MachOFatFile32};
use object::{
    Architecture, BinaryFormat, File, FileKind, Object, ObjectKind, ObjectSection, ObjectSegment,
    ObjectSymbol, ObjectSymbolTable, Relocation, RelocationTarget, Section, SectionIndex, Symbol,
    SymbolKind,
};
use rustc_hash::FxHashMap;

use super::{Arch, Map, section, unmangled};

/// A Windows executable keeps eight bytes of a section's name.
const SECTION_NAMES: [&str; 3] = [".llvm_stackmaps", "__llvm_stackmaps", ".llvm_st"];

/// The bits of a Mach-O chained fixup that hold its target.
const FIXUP_TARGET: u64 = (1 << 36) - 1;

fn damage_in(bytes: &[u8]) -> impl Fn(object::Error) -> String + Copy {
    move |error| {
        format!("the file is damaged, or cut short at byte offset {}: {error}", bytes.len())
    }
}

pub fn read(bytes: &[u8], map: &mut Map) -> Result<(), String> {
    let damaged = damage_in(bytes);
    match FileKind::parse(bytes).map_err(damaged)? {
        FileKind::Archive => {
            for member in ArchiveFile::parse(bytes).map_err(damaged)?.members() {
                let member = member.map_err(damaged)?;
                let data = member.data(bytes).map_err(damaged)?;
                // An archive may hold any file.
                if FileKind::parse(data).is_ok_and(|kind| kind != FileKind::CoffImport) {
                    let name = String::from_utf8_lossy(member.name());
                    read_file(data, map).map_err(|why| format!("in {name}, {why}"))?;
                }
            }
            Ok(())
        }
        FileKind::MachOFat32 => match MachOFatFile32::parse(bytes).map_err(damaged)?.arches() {
            [only] => read_file(only.data(bytes).map_err(damaged)?, map),
            _ => Err("it holds several architectures. Take one out with `lipo -thin`".into()),
        },
        _ => read_file(bytes, map),
    }
}

fn read_file(bytes: &[u8], map: &mut Map) -> Result<(), String> {
    let file = File::parse(bytes).map_err(damage_in(bytes))?;
    let is_map = |section: &Section| section.name().is_ok_and(|name| SECTION_NAMES.contains(&name));
    let Some(section) = file.sections().find(is_map) else { return Ok(()) };
    let arch = match file.architecture() {
        Architecture::X86_64 | Architecture::X86_64_X32 => Some(Arch::X86_64),
        Architecture::Aarch64 | Architecture::Aarch64_Ilp32 => Some(Arch::AArch64),
        Architecture::Riscv64 => Some(Arch::RiscV),
        _ => None,
    };
    let data = section.data().map_err(|_| {
        let (start, size) = section.file_range().unwrap_or_default();
        format!(
            "the stack map section has {size} bytes from byte offset {start}, but the file ends at {}",
            bytes.len()
        )
    })?;
    let (first_frame, first_record) = (map.frames.len(), map.records.len());
    let fields =
        section::read(data, !file.is_little_endian(), arch, map).map_err(|it| it.to_string())?;

    let links = Links::new(&file, &section);
    for (frame, at) in map.frames[first_frame..].iter_mut().zip(fields.addresses) {
        let (address, name) = links.function(at as u64, frame.address);
        frame.address = if links.is_linked { address } else { 0 };
        frame.name = name.map(|name| unmangled(name, file.format() == BinaryFormat::MachO));
    }
    for (record, at) in map.records[first_record..].iter_mut().zip(fields.offsets) {
        if let Some(relocations) = links.relocations.get(&(at as u64)) {
            record.offset = links.distance(relocations);
        }
    }
    Ok(())
}

/// What the linker or the loader puts into the section's fields.
struct Links<'a> {
    file: &'a File<'a>,
    is_linked: bool,
    /// By their offset in the section.
    relocations: FxHashMap<u64, Vec<Relocation>>,
    /// By address and, before linking, by section.
    functions: FxHashMap<(Option<SectionIndex>, u64), &'a str>,
    /// Where a Mach-O image begins.
    image_base: Option<u64>,
}

impl<'a> Links<'a> {
    fn new(file: &'a File<'a>, section: &Section) -> Self {
        let is_linked = file.kind() != ObjectKind::Relocatable;
        let loaded = file.dynamic_relocations().into_iter().flatten();
        let loaded = loaded.map(|(address, it)| (address.wrapping_sub(section.address()), it));
        let mut relocations = FxHashMap::<_, Vec<_>>::default();
        let all = section.relocations().filter(|_| !is_linked).chain(loaded);
        for (at, relocation) in all.filter(|&(at, _)| at < section.size()) {
            relocations.entry(at).or_default().push(relocation);
        }

        let mut functions = FxHashMap::default();
        for symbol in file.dynamic_symbols().chain(file.symbols()) {
            // Mach-O marks the start of a section with a label that looks like a function.
            let name = symbol.name().ok().filter(|name| !name.starts_with("ltmp"));
            if let Some(name) =
                name.filter(|_| symbol.kind() == SymbolKind::Text && symbol.is_definition())
            {
                functions.insert(
                    (symbol.section_index().filter(|_| !is_linked), symbol.address()),
                    name,
                );
            }
        }
        let code = file.segments().find(|segment| segment.name() == Ok(Some("__TEXT")));
        Links { file, is_linked, relocations, functions, image_base: code.map(|it| it.address()) }
    }

    fn symbol(&self, relocation: &Relocation) -> Option<Symbol<'a, 'a>> {
        let RelocationTarget::Symbol(index) = relocation.target() else { return None };
        let table = if self.is_linked {
            self.file.dynamic_symbol_table()
        } else {
            self.file.symbol_table()
        };
        table?.symbol_by_index(index).ok()
    }

    /// The address and the name of the function whose field, at `at`, holds `stored`.
    fn function(&self, at: u64, stored: u64) -> (u64, Option<&'a str>) {
        let named = |section, address| (address, self.functions.get(&(section, address)).copied());
        let Some([relocation, ..]) = self.relocations.get(&at).map(Vec::as_slice) else {
            let Some(base) = self.image_base else { return named(None, stored) };
            let target = stored & FIXUP_TARGET;
            return named(None, if target < base { target.wrapping_add(base) } else { target });
        };
        let implicit = if relocation.has_implicit_addend() { stored } else { 0 };
        let addend = implicit.wrapping_add_signed(relocation.addend());
        match (self.symbol(relocation), relocation.target()) {
            (Some(symbol), _) if addend == 0 && symbol.kind() != SymbolKind::Section => {
                (symbol.address(), symbol.name().ok())
            }
            (Some(symbol), _) => {
                let section = symbol.section_index().filter(|_| !self.is_linked);
                named(section, symbol.address().wrapping_add(addend))
            }
            (None, RelocationTarget::Section(section)) => named(Some(section), addend),
            (None, _) => named(None, addend),
        }
    }

    /// Where the linker may still shorten code, an offset is one label less another.
    fn distance(&self, relocations: &[Relocation]) -> Option<u32> {
        let [to, from] = relocations else { return None };
        let address = |it| Some(self.symbol(it)?.address().wrapping_add_signed(it.addend()));
        address(to)?.checked_sub(address(from)?)?.try_into().ok()
    }
}
