use super::*;
use crate::ir::{LocalName, Value};

const STATEPOINT: &str = r#"
declare void @poll(i32)
define ptr addrspace(1) @f(ptr addrspace(1) %p, ptr addrspace(1) %0) gc "coreclr" personality ptr @poll {
  %t = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 7, i32 0, ptr elementtype(void (i32)) @poll, i32 1, i32 0, i32 5, i32 0, i32 0) nounwind [ "gc-live"(ptr addrspace(1) %p, ptr addrspace(1) %0) ] to label %8 unwind label %pad
8:
  ret ptr addrspace(1) null
pad:
  %caught = landingpad token cleanup
  %q = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %caught, i32 0, i32 1)
  ret ptr addrspace(1) %q
}"#;

#[test]
fn the_whole_language_comes_back_unchanged() {
    for mode in [Mode::Strict, Mode::Lenient] {
        let reading = read(LANGUAGE, mode);
        assert_eq!(reading.diagnostics, []);
        assert_eq!(printed(&reading.module), LANGUAGE);
    }
}

#[test]
fn each_thing_has_one_spelling() {
    for (written, expected) in [
        ("@g = global i8 300", "i8 44"),
        ("@g = global i16 s0xFF", "i16 -1"),
        ("@g = global [2x i32]  [i32-0, i32 0]", "[2 x i32] zeroinitializer"),
        (r#"@"g" = global [2 x i8] c"\41\5c""#, r#"@g = global [2 x i8] c"A\\""#),
        ("@a$b = global i8* bitcast (i32** @a$b to i8*)", r#"@"a$b" = global ptr @"a$b""#),
        ("@g = global ptr addrspace (1) inttoptr (i64 0 to i8 addrspace(1)*)", "addrspace(1) null"),
        ("%n = type i7 /* an alias */ @g = external global %n", "global i7"),
        ("define void @3() { ret void } @9 = global ptr @3", "@0 = global ptr @1"),
        ("declare cc 9 void @f(i8* nocapture)", "coldcc void @f(ptr captures(none))"),
        ("declare void @f() #1 attributes #1 = { argmemonly readonly }", "memory(argmem: read)"),
        ("target triple = \"avr\" declare void @f()", "@f() addrspace(1)"),
        (&in_function("load i64, ptr null, !a !{}\nret void"), "null, align 4, !a !0"),
    ] {
        assert_holds(&printed(&read_well(written, Mode::Strict).module), &[expected]);
    }
}

#[test]
fn debug_calls_become_records() {
    let call =
        "call void @llvm.dbg.value(metadata i32 %n, i64 0, metadata !0, metadata !0), !dbg !0";
    let text = completed(&(in_function(&format!("{call}\nret void")) + "!0 = !{}"));
    assert_holds(&text, &["    #dbg_value(i32 %n, !0, !0, !0)\n"]);
    assert!(!text.contains("llvm.dbg"));
}

#[test]
fn old_debug_calls_are_unwrapped_dereferenced_or_dropped() {
    let calls = "call void @llvm.dbg.value(metadata !1, metadata !0, metadata !0), !dbg !0
        call void @llvm.dbg.value(metadata i32 %n, i64 8, metadata !0, metadata !0), !dbg !0
        call void @llvm.dbg.addr(metadata ptr null, metadata !0, metadata !2), !dbg !0
        ret void";
    let nodes = "!0 = !{}\n!1 = !{i8 7}\n!2 = !DIExpression(DW_OP_LLVM_fragment, 0, 8)";
    let text = completed(&(in_function(calls) + nodes));
    assert_holds(
        &text,
        &["#dbg_value(i8 7, ", "!DIExpression(DW_OP_deref, DW_OP_LLVM_fragment, 0, 8)"],
    );
    assert_eq!(text.matches("#dbg_value").count(), 2, "{text}");
}

#[test]
fn intrinsics_get_todays_names_and_one_declaration() {
    let source = in_function(
        "call i8* @llvm.experimental.gc.result.p0i8(token poison)
         call i32* @llvm.experimental.gc.result.p0i32(token poison)
         ret void",
    ) + "declare i8* @llvm.experimental.gc.result.p0i8(token)";
    let text = printed(&read_well(&source, Mode::Strict).module);
    assert_eq!(text.matches("@llvm.experimental.gc.result.p0(").count(), 3, "{text}");
}

#[test]
fn later_holders_of_a_name_get_a_number_that_is_free() {
    let names =
        ["x", "x", "x1", "x1", "x4", "\"a b\"", "\"a b\"", "x", "x"].into_iter().chain(["x"; 30]);
    let source = in_function(&("freeze i32 %n\n".repeat(39) + "ret void"));
    let mut module = read_well(&source, Mode::Strict).module;
    let id = module.definitions().next().unwrap();
    for (inst, name) in module.functions[id].body.insts.values_mut().zip(names) {
        inst.name = LocalName::Named(module.symbols.intern(name));
    }
    let text = completed(&printed(&module));
    assert_holds(
        &text,
        &["%x =", "%x2 =", "%x13 =", "%\"a b\" =", "%\"a b4\" =", "%x12 =", "%x14 ="],
    );
}

#[test]
fn folding_keeps_what_tells_statepoints_apart() {
    let module = read_well(STATEPOINT, Mode::Strict).module;
    let folded = print_function(first_definition(&module), Style::Folded).text;
    assert_holds(
        &folded,
        &[
            "  %t = invoke statepoint @poll(5) id=7 [\"gc-live\"(%p, %0)] to label %2 unwind label %pad\n",
            "  %caught = landingpad token cleanup\n  %q = gc.relocate(%caught, 0, 1)\n",
        ],
    );
}

#[test]
fn spans_cover_what_they_name_in_the_source_and_in_print() {
    let module = read_well(STATEPOINT, Mode::Strict).module;
    let view = first_definition(&module);
    let excerpts = Excerpts::new(view);
    for style in [Style::Exact, Style::Folded] {
        let printed = print_function(view, style);
        assert_eq!(printed.insts.len(), view.body.insts.len());
        for found in &printed.values {
            let name = excerpts.name(found.value);
            assert_eq!(printed.text[found.span.range()].trim_matches('%'), name.trim_matches('%'));
            if let Some((user, index)) = found.user {
                let written = view.function.place(view.body[user].operands[index].span);
                assert_eq!(&STATEPOINT[written.range()], value_text(view, found.value));
            }
        }
    }
}

#[test]
fn calls_that_begin_alike_are_read_as_if_each_stood_alone() {
    let heads = ["call i32 @g", "call i32 @g2", "tail call i32 @g", "call fastcc signext i32 @g"];
    let heads =
        heads.iter().flat_map(|head| ["(", " (", " ; (\n("].map(|open| [head, open].concat()));
    let ends =
        ["i32 0)", "i32 255)", "i32 256)", "i32 -1)", "i32 %n)", "ptr addrspace(1) %object)"];
    let calls = Vec::from_iter(heads.flat_map(|head| ends.map(|end| format!("{head}{end}\n"))));
    let described = |calls: &[String]| {
        let declared = "declare i32 @g(i32)\ndeclare i32 @g2(i32)\n";
        let source = declared.to_owned() + &in_function(&(calls.concat() + "ret void"));
        let module = read_well(&source, Mode::Strict).module;
        let view = first_definition(&module);
        let text = |span| source[view.function.place(span).range()].to_owned();
        let operands = view.body.insts.values().flat_map(|inst| &inst.operands);
        let print = printed(&module);
        let lines = print.lines().filter_map(|line| Some(line.split_once(" = ")?.1.to_owned()));
        (Vec::from_iter(operands.map(|it| text(it.span))), Vec::from_iter(lines))
    };
    let (operands, lines): (Vec<_>, Vec<_>) = calls.chunks(1).map(described).unzip();
    let twice = [operands.concat(), operands.concat()].concat();
    let together = described(&[&calls[..], &calls].concat());
    assert_eq!(together, (twice, [lines.concat(), lines.concat()].concat()));
}

#[test]
fn a_function_that_is_printed_in_stretches_is_whole_and_in_order() {
    let block = |n| format!("br label %b{n}\nb{n}:\nadd i32 %n, {n}\n");
    let source = in_function(&(String::from_iter((0..3000).map(block)) + "ret void"));
    let module = read_well(&source, Mode::Strict).module;
    let whole = print_function(first_definition(&module), Style::Exact).text;
    assert_eq!(whole.lines().count(), 4 * 3000 + 3);
    assert_eq!(printed(&module).trim(), whole.trim());
}

#[test]
fn excerpts_are_as_opt_prints_them() {
    let module = read_well(STATEPOINT, Mode::Strict).module;
    let view = first_definition(&module);
    let excerpts = Excerpts::new(view);
    let all: Vec<_> =
        view.body.walk().map(|(_, id)| excerpts.definition(Value::Inst(id))).collect();
    assert_holds(&all[0], &["i32 0) #0 [ \"gc-live\"(", " ]\n          to label %2 "]);
    assert!(all[3].starts_with("  %q = call coldcc ") && all[3].ends_with(") ; (%p, %0)"));
    assert_eq!(excerpts.definition(view.body.local_at(0)), "ptr addrspace(1) %p");
}

#[test]
fn arguments_of_attributes_have_a_meaning_and_keep_their_text() {
    use crate::ir::{AllocKind, Locations, Meaning, MemoryEffects};
    let memory = |reads, writes| Meaning::Memory(MemoryEffects { reads, writes });
    let (all, arguments, none) = (Locations::all(), Locations::ARGUMENTS, Locations::empty());
    for (written, meaning) in [
        ("memory(read, argmem: readwrite)", memory(all, arguments)),
        ("memory(write, argmem : none, errnomem: none)", memory(none, all - arguments)),
        ("memory(errnomem: read)", memory(Locations::OTHER, none)),
        ("argmemonly readonly", memory(arguments, none)),
        ("alignstack(16)", Meaning::Bytes(16)),
        ("allocsize(1,0)", Meaning::AllocSize(1, Some(0))),
        ("allockind(\"alloc,zeroed\")", Meaning::AllocKind(AllocKind::ALLOC | AllocKind::ZEROED)),
        ("vscale_range(1,2)", Meaning::Opaque),
    ] {
        let module = read_well(&format!("declare ptr @f(i64, i64) {written}"), Mode::Strict).module;
        let set = module.functions.values().next().unwrap().attributes.function;
        let set = &module.attribute_sets[set];
        assert_eq!(set.meaning(set.0[0].key()), Some(meaning), "{written}");
        assert!(!written.contains(',') || printed(&module).contains(written), "{written}");
    }
}
