//! A module gives the same findings under any disguise, and an excerpt keeps the faults that it shows.

use fastrand::Rng;
use statepoint_playground::api::{Report, Settings};

const MODULE: &str = r#"; gc-strategy: toy-lang addrspaces=1,3
declare void @poll()
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)

define i64 @right(ptr addrspace(3) %array, i64 %count) gc "toy-lang" {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %index = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @poll() [ "deopt"(i32 128, ptr addrspace(3) %array) ]
  %next = add nuw nsw i64 %index, 1
  %more = icmp slt i64 %next, %count
  br i1 %more, label %loop, label %done

done:
  %last = load i64, ptr addrspace(3) %array, align 8
  ret i64 %last
}

define i64 @wrong(ptr addrspace(1) %object) gc "toy-lang" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %word = load i64, ptr addrspace(1) %object
  ret i64 %word
}
"#;

const STATEPOINT: &str = "token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(\
    i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)";

/// In a margin, `N` is the line's number, `W` is any word, and `S` is what `grep` puts after a number.
const MARGINS: [&str; 22] = [
    "",
    "E       ",
    "NS",
    "test.llS",
    "out/test.llSNS",
    "test.rsSNS",
    "build\tRun tests\t2025-03-04T10:11:N.1234567Z ",
    "Mar  4 10:11:N host toyc[812]: ",
    "2025/03/04 10:11:N ",
    "2025-03-04 10:11:N,120 - toyc - W - ",
    "I0304 10:11:N.000123  812 jit.cc:77] ",
    "03-04 10:11:N.120  812  813 I toyc    : ",
    "a1b2c3N (W W 2025-03-04 N) ",
    "compiler-1  | ",
    "remote: ",
    "[W] ",
    "     [exec] ",
    "7: ",
    "│ ",
    "> ",
    "//! ",
    "-- ",
];

fn check(text: &str) -> Report {
    statepoint_playground::check(text, &Settings::default())
}

fn each_line(text: &str, mut change: impl FnMut(usize, &str) -> String) -> String {
    text.lines().zip(1..).map(|(line, number)| change(number, line) + "\n").collect()
}

fn with_margin(text: &str, rng: &mut Rng) -> String {
    let margin = MARGINS[rng.usize(..MARGINS.len())];
    each_line(text, |number, line| {
        let fill = |character| match character {
            'N' => number.to_string(),
            'S' => if line.contains("define") { ":" } else { "-" }.to_owned(),
            'W' => ["INFO", "DEBUG", "Ada"][rng.usize(..3)].to_owned(),
            other => other.to_string(),
        };
        margin.chars().map(fill).collect::<String>() + line
    })
}

fn cut(text: &str, width: usize) -> String {
    each_line(text, |_, line| {
        let characters: Vec<_> = line.chars().collect();
        characters.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n")
    })
}

fn in_colour(text: &str, rng: &mut Rng) -> String {
    let (on, off) = [
        ("\x1b[1;32m", "\x1b(B\x1b[m"),
        ("\x1b]8;;file:a\x1b\\", "\x1b[0m\x1b[K"),
        ("^[[36;1m", "^[[0m"),
        ("[32m", "[0m"),
    ][rng.usize(..4)];
    each_line(text, |_, line| format!("{on}{}{off}", line.replace("toy", &format!("{on}toy{off}"))))
}

fn in_source(text: &str, rng: &mut Rng) -> String {
    let (whole, escaped) = (text.trim_end(), text.replace('"', "\\\""));
    let code = whole.replace("; gc-strategy: toy-lang addrspaces=1,3\n", "");
    let strategy = "; gc-strategy: toy-lang addrspaces=1,3";
    match rng.usize(..16) {
        0 => format!(
            "const char *ir =\n{};",
            each_line(text, |_, it| format!("  {:?}", it.to_owned() + "\n"))
        ),
        1 => each_line(text, |_, line| format!("  out.println({line:?});")),
        2 => format!("{{\"name\": \"test\", \"ir\": {text:?}}}"),
        3 => format!("Failed: b'{}'", text.replace('\n', "\\n")),
        4 => each_line(text, |_, it| {
            format!("{{\"log\":{:?},\"stream\":\"stderr\"}}", it.to_owned() + "\n")
        }),
        5 => format!("{strategy}\nauto module = parse(R\"({code})\");\nreturn 0;"),
        6 => format!("let ir = \"\\\n{}\";", escaped.replace('\n', "\\n\\\n")),
        7 => format!("/* {whole} */"),
        8 => format!("/**\n{} */\nint main();", each_line(text, |_, line| format!(" * {line}"))),
        9 => each_line(text, |number, line| format!("{number}\n{line}")),
        10 => format!("{:?}", Vec::from_iter(text.lines())),
        11 => each_line(text, |_, line| format!("; CHECK-NEXT: {line}")),
        12 => text.replace("define", "And then: define"),
        13 => format!("name,ir\nfirst,\"{}\"\n", whole.replace('"', "\"\"")),
        14 => format!("(gdb) p M->dump()\n{text}$1 = void\n(gdb) "),
        _ => cut(&text.replace('=', "=3D"), 200).replace("addrspace(3)", "addrs=\npace(3)"),
    }
}

fn disguised(rng: &mut Rng) -> String {
    let text = match rng.usize(..4) {
        0 => return in_source(MODULE, rng),
        1 => cut(MODULE, rng.usize(60..140)),
        _ => with_margin(MODULE, rng),
    };
    let text = if rng.bool() { in_colour(&text, rng) } else { text };
    let text = if rng.bool() { format!("It fails here:\n\n{text}\nAny idea?\n") } else { text };
    text.replace('\n', ["\n", "\r\n", "\r"][rng.usize(..3)])
}

#[test]
fn a_disguise_changes_no_finding() {
    let essence = |text: &str| {
        let (report, units) = (check(text), Vec::from_iter(text.encode_utf16()));
        let found = report.diagnostics.iter().filter(|found| found.code != "snippet-completed");
        let found = found.map(|found| {
            let marked = &units[found.place.start as usize..found.place.end as usize];
            (found.message.clone(), String::from_utf16_lossy(marked))
        });
        let counts =
            report.functions.iter().map(|it| (it.name.clone(), it.statepoints, it.relocates));
        (Vec::from_iter(found), Vec::from_iter(counts))
    };
    let expected = essence(MODULE);
    assert_eq!((expected.0.len(), expected.1[0].2), (1, 1));
    for seed in 0..500 {
        let text = disguised(&mut Rng::with_seed(seed));
        assert_eq!(essence(&text), expected, "seed {seed}:\n{text}");
    }
}

/// The codes of all but the note on what was assumed.
fn codes(text: &str) -> Vec<String> {
    let codes = check(text).diagnostics.into_iter().map(|found| found.code);
    codes.filter(|code| code != "snippet-completed").collect()
}

#[test]
fn an_excerpt_keeps_the_fault_that_it_shows() {
    let stale = format!("call {STATEPOINT}\nstore i8 0, ptr addrspace(1) %p\nret void\n");
    let header = "define void @f(ptr addrspace(1) %p) gc \"coreclr\" {\n";
    let made = "%p = call ptr addrspace(1) @make() \"gc-leaf-function\"";
    for text in [
        format!("fast:\nret void\nslow:\n{stale}"),
        format!("a:\n{made}\nbr label %out\nslow:\n{stale}"),
        format!("{header}...\nret void\nslow:\n{stale}}}"),
        format!("invoke {STATEPOINT}\nto label %a unwind label %b\n{stale}"),
        format!("invoke {STATEPOINT}\n{stale}"),
        format!("a:\nret void\nloop:\n{}", stale.replace("ret void", "br label %loop")),
        format!("{header}{stale}"),
        format!("```\n{header}{stale}```\nWhy?"),
        format!("{header}{stale}next:\n%q = call i8 @g(i32 1, ptr addrs"),
        format!("define void @f(...) gc \"coreclr\" {{\n{stale}}}"),
        each_line(&stale, |_, line| line.chars().take(100).collect()),
        stale.replace("i32 0, ptr elementtype(void ()) @poll", "..."),
        "%t = call token @llvm.experimental.gc.statepoint(...)\nload i8, ptr addrspace(1) %p"
            .into(),
    ] {
        assert_eq!(codes(&text), ["unrelocated-use"], "{text}");
    }
}

#[test]
fn an_excerpt_gets_no_fault_from_what_it_leaves_out() {
    let relocate = "call ptr addrspace(1) @llvm.experimental.gc.relocate.p1";
    let live = "[ \"gc-live\"(ptr addrspace(1) %p) ]";
    let then_use = "store i8 0, ptr addrspace(1) %q";
    for text in [
        format!("slow:\ncall {STATEPOINT}\nret void\nfast:\n{then_use}"),
        format!("%t = invoke {STATEPOINT} {live}"),
        format!("invoke {STATEPOINT}\nto label %a unwind label %b\nb:\n%t = landingpad token"),
        format!(
            "call {STATEPOINT}\nbr label %a\nm:\n%q = phi ptr addrspace(1) [ %p, %a ]\n{then_use}"
        ),
        "%v = add i8 1, 1\nbr label %m\nm:\n%n = phi i8 [ 0, %a ], [ %v, %b ]".into(),
        "br label %m\nm:\n%n = phi i8 [ 0, %a ], [ 1, %b ]".into(),
        format!(
            "%t = invoke {STATEPOINT} {live}\n%q = {relocate}(token %t, i32 0, i32 0)\n{then_use}"
        ),
        format!(
            "%t = call {STATEPOINT} [ \"gc-live\"(...) ]\n%q = {relocate}(token %t, i32 2, i32 2)\n{then_use}"
        ),
        format!("%t = call {STATEPOINT}\n%q = {relocate}(...)\n{then_use}"),
        format!("m:\n%q = phi ptr addrspace(1) [ %a, %b ], ...\n%n = phi i8 [ 0, %b ]\n{then_use}"),
        format!("call void @f(..., i8 1)\nstore ...\n%q = getelementptr ...\n{then_use}, ..."),
        "declare toycc void @g(ptr toy_root %p) toy_pure\ncall toycc void @g(ptr null) #0\n\
         attributes #0 = { toy_level(2) }"
            .into(),
    ] {
        assert_eq!(codes(&text), [""; 0], "{text}");
    }
}
