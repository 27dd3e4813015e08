//! What DWARF register numbers stand for.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arch {
    X86_64,
    AArch64,
    RiscV,
}

const X86_64: [&str; 17] = [
    "rax", "rdx", "rcx", "rbx", "rsi", "rdi", "rbp", "rsp", "r8", "r9", "r10", "r11", "r12", "r13",
    "r14", "r15", "rip",
];

const RISC_V: [&str; 32] = [
    "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3", "a4",
    "a5", "a6", "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4",
    "t5", "t6",
];

impl Arch {
    /// From a triple, or from its first part.
    pub fn named(name: &str) -> Option<Arch> {
        let stems = [
            ("x86_64", Arch::X86_64),
            ("amd64", Arch::X86_64),
            ("aarch64", Arch::AArch64),
            ("arm64", Arch::AArch64),
            ("riscv", Arch::RiscV),
        ];
        stems.into_iter().find(|(stem, _)| name.starts_with(stem)).map(|(_, arch)| arch)
    }

    pub fn stack_pointer(self) -> u16 {
        match self {
            Arch::X86_64 => 7,
            Arch::AArch64 => 31,
            Arch::RiscV => 2,
        }
    }

    /// Adds a register's name to `out` or, where that is unknown, `R#` and its number.
    pub fn write_register(arch: Option<Arch>, register: u16, out: &mut String) {
        let (stem, number) = match (arch, register) {
            (Some(Arch::X86_64), 0..=16) => (X86_64[usize::from(register)], None),
            (Some(Arch::X86_64), 17..=32) => ("xmm", Some(register - 17)),
            (Some(Arch::X86_64), 67..=82) => ("xmm", Some(register - 51)),
            (Some(Arch::AArch64), 0..=30) => ("x", Some(register)),
            (Some(Arch::AArch64), 31) => ("sp", None),
            (Some(Arch::AArch64), 64..=95) => ("v", Some(register - 64)),
            (Some(Arch::RiscV), 0..=31) => (RISC_V[usize::from(register)], None),
            (Some(Arch::RiscV), 32..=63) => ("f", Some(register - 32)),
            (Some(Arch::RiscV), 96..=127) => ("v", Some(register - 96)),
            _ => ("R#", Some(register)),
        };
        out.push_str(stem);
        out.extend(number.map(|number| number.to_string()));
    }

    pub fn register(arch: Option<Arch>, register: u16) -> String {
        let mut name = String::new();
        Arch::write_register(arch, register, &mut name);
        name
    }
}
