use super::read::Location;
use super::*;
use crate::api::Settings;
use crate::driver::{Limits, Session};

macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!("../../tests/fixtures/stackmap/", $name)).as_slice()
    };
}

const WALK: &str = include_str!("../../tests/fixtures/stackmap/walk.ll");
const DUMP: &str = include_str!("../../tests/fixtures/stackmap/x86_64-linux.txt");
const ELF: &[u8] = fixture!("x86_64-linux.o");
const FORMS: [&[u8]; 6] = [
    ELF,
    fixture!("x86_64-linux.s"),
    DUMP.as_bytes(),
    fixture!("arm64-apple-macos.o"),
    fixture!("x86_64-windows.o"),
    fixture!("riscv64-linux.o"),
];

fn session(ir: &str) -> Session {
    Session::new(ir, &Settings::default(), Limits::LIBRARY)
}

fn joined(ir: &str, map: impl AsRef<[u8]>) -> Joined {
    let session = session(ir);
    session.join(read(map.as_ref()).unwrap().unwrap(), session.predictions(|_| ()))
}

/// The locations after the first three, each as `role place name`.
fn told(record: Described) -> String {
    let row = |row: Row| {
        let role: &str = row.role.map_or("-", Into::into);
        format!("{role} {} {}", row.place(record.arch), row.name().unwrap_or("-"))
    };
    Vec::from_iter(record.rows().skip(3).map(row)).join(", ")
}

fn names(record: Described) -> String {
    Vec::from_iter(record.rows().filter_map(Row::name)).join(" ")
}

fn codes(record: Described) -> Vec<&'static str> {
    record.notes().iter().map(|note| note.code).collect()
}

fn section() -> Vec<u8> {
    use object::{Object, ObjectSection};
    object::File::parse(ELF)
        .unwrap()
        .section_by_name(".llvm_stackmaps")
        .unwrap()
        .data()
        .unwrap()
        .into()
}

/// One function's records as `llvm-readobj` prints them. Each is its id and the offsets of its roots.
fn dump(records: &[(u64, &[i32])]) -> String {
    let mut text =
        format!("Function address: 0, stack size: 24, callsite record count: {}\n", records.len());
    for (id, roots) in records {
        text +=
            &format!("Record ID: {id}, instruction offset: 9\n{} locations:\n", roots.len() + 3);
        text += &"#1: Constant 0, size: 8\n".repeat(3);
        text.extend(roots.iter().map(|offset| format!("#4: Indirect [R#7 + {offset}], size: 8\n")));
    }
    text
}

/// A function of `%a` and `%b`, in which `P` is the type of a GC pointer.
fn function(body: &str) -> String {
    let head =
        "declare void @f()\ndefine void @g(P %a, P %b, i64 %n) gc \"statepoint-example\" {\n";
    format!("{head}{}\nret void\n}}", body.replace(';', "\n")).replace("P ", "ptr addrspace(1) ")
}

#[test]
fn a_prediction_invents_no_place() {
    let predictions = session(WALK).predictions(|_| ());
    assert_eq!(
        told(Described::predicted("walk", &predictions[0].sites[0])),
        "deopt -1 -, deopt 4294967296 -, deopt ? %depth, base ? %log, derived ? %log, base ? %array, derived ? %item"
    );
}

#[test]
fn a_live_pointer_without_a_relocate_is_told_of() {
    let predictions =
        session(include_str!("../../www/lessons/15-stack-maps/start.ll")).predictions(|_| ());
    let record = Described::predicted("copy", &predictions[0].sites[0]);
    assert_eq!((names(record).as_str(), codes(record)), ("%array %item", vec!["not-recorded"]));
}

#[test]
fn every_form_gives_the_same_names() {
    for form in FORMS {
        let joined = joined(WALK, form);
        let records =
            Vec::from_iter(joined.records().map(|it| (it.function.unwrap(), it.id, names(it))));
        let expected = [
            ("walk", 7, "%depth %log %log %array %item"),
            ("walk", 8, "%log.new %log.new"),
            ("grow", 7, "%cell %cell"),
        ];
        assert_eq!(records, expected.map(|(function, id, names)| (function, id, names.to_owned())));
        assert_eq!(
            Vec::from_iter(joined.records().map(|it| it.frame_note().is_some())),
            [false, false, true]
        );
        assert!(joined.missing().is_empty());
    }
}

#[test]
fn registers_are_named_on_each_target() {
    let place = |form| {
        let joined = Joined::alone(read(form).unwrap().unwrap());
        let record = joined.record(2);
        record.rows().last().unwrap().place(record.arch).split(' ').next().unwrap().to_owned()
    };
    assert_eq!(FORMS.map(place), ["[rbp", "[rbp", "[rbp", "[x29", "[rbp", "[s0"]);
}

#[test]
fn a_dump_reads_the_same_however_it_was_saved() {
    let locations = |bytes: &[u8]| read(bytes).unwrap().unwrap().locations;
    let wide = [0xFF, 0xFE].into_iter().chain(DUMP.encode_utf16().flat_map(u16::to_le_bytes));
    let excerpt = &DUMP[DUMP.find("Record ID").unwrap()..];
    for saved in [
        DUMP.replace('\n', "\r\n").into(),
        DUMP.replace('\n', "\n> ").into(),
        Vec::from_iter(wide),
        excerpt.into(),
    ] {
        assert_eq!(locations(&saved), locations(ELF));
    }
    assert_eq!(locations(ELF)[3..5], [Location::constant(-1), Location::constant(1 << 32)]);
    assert!(read(WALK.as_bytes()).is_none());
}

#[test]
fn maps_that_a_linker_joined_are_all_read() {
    let map = read(&[section(), vec![0; 8], section(), vec![0; 3]].concat()).unwrap().unwrap();
    assert_eq!((map.parts, map.frames.len(), map.records.len()), (2, 4, 6));
    assert_eq!(map.records[5].frame, 3);
}

#[test]
fn a_flaw_is_told_with_its_offset() {
    let (whole, flaw) = (section(), |bytes: &[u8]| read(bytes).unwrap().unwrap_err());
    for length in 4..whole.len() {
        assert!(flaw(&whole[..length]).starts_with("at byte offset "), "{length}");
    }
    // The version, three counts, a function's count, a count of locations, a kind and a pool index.
    for (at, byte) in
        [(0, 2), (4, 200), (8, 200), (12, 200), (32, 200), (86, 200), (88, 9), (144, 1)]
    {
        let mut bytes = whole.clone();
        bytes[at] = byte;
        assert!(flaw(&bytes).starts_with(&format!("at byte offset {at} ")), "{}", flaw(&bytes));
    }
    assert!(
        flaw(&DUMP.as_bytes()[..DUMP.rfind("Record ID").unwrap()])
            .contains("is 3, but the text lists 2")
    );
}

#[test]
fn no_damage_makes_it_panic() {
    let (mut rng, section, session) = (fastrand::Rng::with_seed(1), section(), session(WALK));
    let mut readable = 0;
    for form in FORMS.into_iter().chain([&section[..]]).cycle().take(1400) {
        let mut bytes = form.to_vec();
        for _ in 0..rng.usize(1..4) {
            let (at, other) = (rng.usize(..bytes.len()), form[rng.usize(..form.len())]);
            match rng.u8(..8) {
                0 => bytes.truncate(at + 1),
                1 => bytes[at] = 0xFF,
                _ => bytes[at] = other,
            }
        }
        if let Some(Ok(map)) = read(&bytes) {
            let joined = session.join(map, session.predictions(|_| ()));
            joined.records().for_each(|record| drop((picture(record), record.notes())));
            readable += usize::from(joined.missing().is_empty());
        }
    }
    assert!(readable > 100, "{readable}");
}

#[test]
fn records_that_share_an_id_get_no_names() {
    let ir = function("call void @f(); %c = load P , P %a; call void @f(); store i8 0, P %c");
    let id = crate::ir::Statepoint::DEFAULT_ID;
    let both = joined(&ir, dump(&[(id, &[0, 0]), (id, &[0, 0])]));
    assert!(both.records().all(|it| names(it).is_empty() && codes(it) == ["shared-id"]));
    assert_eq!(told(both.record(0)), "base [R#7 + 0] -, derived [R#7 + 0] -");
    assert_eq!((both.missing().len(), joined(&ir, dump(&[(id, &[0, 0])])).missing().len()), (0, 1));
}

#[test]
fn a_folded_pair_leaves_the_record_without_names() {
    let ir = function(
        "%d = getelementptr i8, P %a, i64 %n; call void @f() \"statepoint-id\"=\"1\"; store i8 0, P %d; store i8 0, P %d; store i8 0, P %a",
    );
    let session =
        Session::new(ir, &Settings { remat_threshold: 0, ..Settings::default() }, Limits::LIBRARY);
    for (roots, named, notes) in [
        (&[0, 8, 0, 0][..], "%a %d %a %a", &[][..]),
        (&[0, 0], "", &["folded"]),
        (&[0, 0, 0, 8], "", &["misfit"]),
    ] {
        let map = read(dump(&[(1, roots)]).as_bytes()).unwrap().unwrap();
        let joined = session.join(map, session.predictions(|_| ()));
        assert_eq!(
            (names(joined.record(0)).as_str(), &codes(joined.record(0))[..]),
            (named, notes)
        );
    }
}

#[test]
fn an_order_that_opt_may_not_share_gives_no_names() {
    let calls = |between| {
        function(&format!("call void @f() \"statepoint-id\"=\"1\"; {between} store P %a, P %b"))
    };
    let map = dump(&[(1, &[0, 0, 8, 8])]);
    assert_eq!(names(joined(&calls(""), &map).record(0)), "%b %b %a %a");
    assert_eq!(codes(joined(&calls("br label %next; next:"), &map).record(0)), ["order"]);
}

#[test]
fn a_root_in_a_register_and_a_lost_statepoint_are_reported() {
    let in_register = joined(WALK, DUMP.replace("Indirect [R#6 + -8]", "Register R#3"));
    assert_eq!(codes(in_register.record(2)), ["root-in-register"]);
    let other_id = joined(&WALK.replace("(i64 8,", "(i64 9,"), ELF);
    assert_eq!(codes(other_id.record(1)), ["no-statepoint"]);
    assert_eq!(Vec::from_iter(other_id.missing().iter().map(|(_, site, _)| site.id)), [9]);
}

#[test]
fn a_function_that_the_map_does_not_name_is_not_guessed() {
    let one = function("call void @f(); store i8 0, P %a");
    let twins = format!(
        "{one}\n{}",
        one.replace("@g", "@h").replace("declare void @f()", "").replace("%a", "%z")
    );
    let map = dump(&[(crate::ir::Statepoint::DEFAULT_ID, &[0, 0])]);
    assert_eq!(names(joined(&one, &map).record(0)), "%a %a");
    assert_eq!(codes(joined(&twins, &map).record(0)), ["unknown-function"]);
}

#[test]
fn a_stackmap_call_has_no_roles_even_if_it_looks_like_a_statepoint() {
    let ir = function(
        "call void (i64, i32, ...) @llvm.experimental.stackmap(i64 5, i32 0, i32 0, i32 0, i32 0, i64 %n, i64 %n)",
    );
    assert_eq!(
        told(joined(&ir, dump(&[(5, &[0, 0])])).record(0)),
        "- [R#7 + 0] %n, - [R#7 + 0] %n"
    );
}

#[test]
fn the_picture_ties_a_derived_pointer_to_its_base_and_keeps_names_as_text() {
    let svg = picture(
        joined(&WALK.replace("%item ", "%\"<b>\" ").replace("%item,", "%\"<b>\","), ELF).record(0),
    );
    assert_eq!([svg.matches("class=\"cell").count(), svg.matches("class=\"tie").count()], [4, 1]);
    assert!(svg.contains("&lt;b&gt;") && !svg.contains("<b>") && !svg.contains("style"), "{svg}");
}
