//! The data layout that `opt` gives a module which has only a triple.

/// The parts of it that bear on sizes and address spaces. Empty for an unknown architecture.
pub fn implied_layout(triple: &str) -> String {
    let mut parts = triple.split('-');
    let [architecture, _, system, environment] = [(); 4].map(|()| parts.next().unwrap_or(""));
    let is = |names: &[&str]| names.iter().any(|name| architecture.starts_with(name));
    let runs = |names: &[&str]| names.iter().any(|name| system.starts_with(name));
    let is_apple = runs(&["darwin", "macos", "ios", "tvos", "watchos"]);
    let is_x86 = is(&["i3", "i4", "i5", "i6", "i7", "i8", "i9"]) && architecture.ends_with("86");
    let is_wide = architecture.contains("64") || architecture == "sparcv9";

    let sizes = match () {
        () if is(&["x86_64", "amd64"]) => "i64:64-i128:128-f80:128",
        () if is_x86 && runs(&["elfiamcu"]) => "f64:32-f80:32-f128:32",
        () if is_x86 && runs(&["windows", "win32"]) => match environment {
            "gnu" | "cygnus" | "itanium" => "i64:64-i128:128-f80:32",
            _ => "i64:64-i128:128-f80:128",
        },
        () if is_x86 && is_apple => "i128:128-f64:32-f80:128",
        () if is_x86 => "i128:128-f64:32-f80:32",
        () if is(&["aarch64", "arm64", "bpf"]) => "i64:64-i128:128",
        () if is(&["arm", "thumb", "xscale"]) => {
            let is_old_abi = (is_apple || runs(&["netbsd"])) && !environment.contains("eabi");
            match () {
                () if is_apple && architecture.ends_with("v7k") => "i64:64",
                () if is_old_abi && !architecture.ends_with('m') => "f64:32-v64:32-v128:32",
                () => "i64:64-v128:64",
            }
        }
        () if is(&["wasm"]) && runs(&["emscripten"]) => "p10:8:8-p20:8:8-i64:64-i128:128-f128:64",
        () if is(&["wasm"]) => "p10:8:8-p20:8:8-i64:64-i128:128",
        () if is(&["powerpc", "ppc"]) && runs(&["aix"]) => {
            if is_wide {
                "i64:64-i128:128-f64:32"
            } else {
                "i64:64-f64:32"
            }
        }
        () if is(&["s390x", "systemz"]) && runs(&["zos"]) => "p1:32:32-i64:64-f128:64-v128:64",
        () if is(&["s390x", "systemz"]) => "i64:64-f128:64-v128:64",
        () if is(&["sparc"]) && !is_wide => "i64:64-i128:128-f128:64",
        () if is(&[
            "riscv",
            "powerpc",
            "ppc",
            "mips",
            "loongarch",
            "sparc",
            "hexagon",
            "xtensa",
        ]) =>
        {
            if is_wide {
                "i64:64-i128:128"
            } else {
                "i64:64"
            }
        }
        () if is(&["nvptx"]) => "p6:32:32-i64:64-i128:128-i256:256",
        () if is(&["amdgcn"]) => "p2:32:32-p3:32:32-p5:32:32-p6:32:32-i64:64-A5-G1",
        () if is(&["r600"]) => "i64:64-A5-G1",
        () if is(&["avr"]) => return "P1-p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8".into(),
        () if is(&["msp430"]) => return "p:16:16-i32:16-i64:16-f32:16-f64:16".into(),
        () if is(&["m68k"]) => return "E-p:32:16-i32:16".into(),
        () => return String::new(),
    };
    let has_short_pointers = !is_wide && !is(&["s390x", "systemz", "bpf", "amdgcn"])
        || is(&["arm64_32"])
        || runs(&["lv2"])
        || ["x32", "ilp32", "abin32"].iter().any(|abi| environment.ends_with(abi));
    let is_big_endian = match is(&["powerpc", "ppc", "mips", "sparc", "s390x", "systemz"]) {
        true => !architecture.ends_with("le") && !architecture.ends_with("el"),
        false => architecture.contains("eb") || architecture.ends_with("be"),
    };
    let has_windows_pointers = is_x86 || is(&["x86_64", "amd64", "aarch64", "arm64"]);
    let parts = [
        (is_big_endian, "E"),
        (has_short_pointers, "p:32:32"),
        (has_windows_pointers, "p270:32:32-p271:32:32-p272:64:64"),
        (true, sizes),
    ];
    Vec::from_iter(parts.into_iter().filter_map(|(has, part)| has.then_some(part))).join("-")
}
