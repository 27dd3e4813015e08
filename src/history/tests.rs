use super::*;
use crate::api::Settings;
use crate::driver::Limits;

const HEAD: &str = "; ModuleID = 'a.ll'\nsource_filename = \"a.ll\"\n\ndeclare void @poll()\n\n";
const ADDRESS: &str = "  %a = ptrtoint ptr addrspace(1) %p to i64\n";
const CALL: &str = "  call void @poll()\n";
const SLOT: &str = "  %s = alloca ptr addrspace(1)\n  store ptr addrspace(1) %p, ptr %s\n  call void @poll()\n  \
    %q = load ptr addrspace(1), ptr %s\n  store i8 0, ptr addrspace(1) %q\n";

fn function(lines: &[&str]) -> String {
    let header = "define void @f(ptr addrspace(1) %p) gc \"statepoint-example\" {\nentry:\n";
    let ending = "  br label %end\n\nend:\n  %b = inttoptr i64 %a to ptr addrspace(1)\n  store i8 1, ptr addrspace(1) %b\n  ret void\n}\n";
    [header, &lines.concat(), ending].concat()
}

fn safe() -> String {
    function(&[CALL, ADDRESS])
}

fn wrong() -> String {
    function(&[ADDRESS, CALL])
}

fn module(body: &str) -> String {
    [HEAD, body].concat()
}

fn log(dumps: &[(&str, &str)]) -> String {
    dumps.iter().map(|(title, text)| format!("; *** IR Dump {title} ***\n{text}")).collect()
}

fn read(text: &str) -> Result<(Survey, Vec<Timeline>), String> {
    // In pieces that end inside lines.
    let mut log = |take: &mut dyn FnMut(&str)| {
        text.split_inclusive('p').for_each(take);
        Ok(())
    };
    let survey = Survey::new(&mut log, &Settings::default(), Limits::COMMAND_LINE)?;
    let blamed = survey.blame(&mut log)?;
    Ok((survey, blamed))
}

fn blamed(text: &str) -> Vec<String> {
    let timelines = read(text).unwrap().1;
    let told = timelines
        .iter()
        .filter_map(|it| it.guilt().map(|guilt| (it.accusation(guilt.step), guilt.code)));
    told.map(|(accusation, code)| format!("{accusation}: {}", code.name())).collect()
}

const BY_B: [&str; 1] = ["`@f` is wrong after `B`: pointer-as-integer"];

#[test]
fn every_form_of_log_blames_the_same_pass() {
    let (start, safe, wrong) = (module(&safe()), safe(), wrong());
    let after =
        log(&[("After A on [module]", &start), ("After B on f", &wrong), ("After C on f", &wrong)]);
    let forms = [
        log(&[
            ("At Start", &start),
            ("After A on f omitted because no change", ""),
            ("After B on (f)", &wrong),
        ]),
        log(&[
            ("Before A on [module]", &start),
            ("Before B on f", &safe),
            ("Before C on f", &wrong),
        ]),
        log(&[
            ("Before A on f", &start),
            ("Before B on f", &start),
            ("Before C on f", &module(&wrong)),
        ]),
        log(&[
            ("After A on f", &safe),
            ("After B on f", &wrong),
            ("After C on [module]", &module(&wrong)),
        ]),
        log(&[("Before B on f", &start)]) + &module(&wrong),
        format!("*** IR Dump After A ***\n{start}*** IR Dump After B ***{wrong}"),
        after.replace('\n', "\r\n"),
        after.lines().map(|line| format!("12:00:01.5Z {line}\n")).collect(),
        after.clone() + &log(&[("After D on [module]", &start[..start.len() - 20])]),
        after,
    ];
    for form in forms {
        assert_eq!(blamed(&form), BY_B, "{form}");
    }
}

#[test]
fn a_fault_that_goes_again_is_not_blamed() {
    let (start, safe, wrong) = (module(&wrong()), safe(), wrong());
    assert_eq!(blamed(&log(&[("At Start", &start), ("After A on f", &safe)])), [""; 0]);
    assert_eq!(
        blamed(&log(&[("At Start", &start), ("After A on f", &safe), ("After B on f", &wrong)])),
        BY_B
    );
    let (slot, both) = (module(&function(&[SLOT, ADDRESS])), function(&[ADDRESS, SLOT]));
    assert_eq!(
        blamed(&log(&[("At Start", &slot), ("After B on f", &both), ("After C on f", &wrong)])),
        BY_B
    );
    let input = blamed(&log(&[("At Start", &start), ("After A on f", &both)]));
    assert_eq!(input, ["`@f` is wrong in the input: pointer-as-integer"]);
}

#[test]
fn the_number_of_a_group_holds_for_its_own_dump_only() {
    let call = |group| function(&[ADDRESS, &format!("  call void @poll() {group}\n")]);
    let groups = "\nattributes #0 = { cold }\nattributes #1 = { \"gc-leaf-function\" }\n";
    let leaf = log(&[("At Start", &(module(&call("#1")) + groups)), ("After B on f", &call("#0"))]);
    assert_eq!(blamed(&leaf), [""; 0]);
    let cold = log(&[("At Start", &(module(&safe()) + groups)), ("After B on f", &call("#1"))]);
    assert_eq!(blamed(&cold), BY_B);
}

#[test]
fn loops_and_machine_code_are_counted_and_a_loop_pass_can_be_blamed() {
    let (start, wrong) = (module(&safe()), wrong());
    let blocks = format!("\n; Preheader:\nentry:\n{ADDRESS}{CALL}  br label %end\n");
    let machine = "# Machine code for function f: IsSSA\n";
    let dumps = [
        ("At Start", &*start),
        ("After B on loop %l in function f", &blocks),
        ("After C on f", &wrong),
        ("After D", machine),
    ];
    let skipped = read(&log(&dumps)).unwrap().0.skipped;
    assert_eq!((skipped.loops, skipped.machine_code), (1, 1));
    assert_eq!(blamed(&log(&dumps)), BY_B);
    assert_eq!(blamed(&log(&dumps[..2])), BY_B);
    let misfit =
        log(&dumps).replacen("; Preheader:\n", "; Preheader:\nnew:\n  br label %gone\n\n", 1);
    assert_eq!(read(&misfit).unwrap().1[0].steps[1].loop_passes, ["B"]);
}

#[test]
fn modules_of_one_log_are_kept_apart() {
    let other = module(&safe()).replace("a.ll", "b.ll");
    let dumps =
        log(&[("At Start", &module(&safe())), ("After B on f", &wrong()), ("At Start", &other)]);
    assert_eq!(blamed(&dumps), BY_B);
}

#[test]
fn a_text_without_whole_dumps_is_refused() {
    assert!(read(&module(&wrong())).is_err());
    assert!(
        read(&log(&[("At Start", &module(&safe())), ("After B on f", "+  ret void\n")])).is_err()
    );
}

#[test]
fn a_log_may_break_off_anywhere() {
    let whole = log(&[("At Start", &module(&safe())), ("After A on f", &safe())]);
    for end in (0..whole.len()).step_by(7) {
        assert!(
            read(&whole[..end]).map_or(true, |(_, blamed)| blamed.is_empty()),
            "{}",
            &whole[..end]
        );
    }
}

#[test]
fn a_report_has_the_function_before_the_pass_and_the_command() {
    let dumps = log(&[("At Start", &module(&safe())), ("After Early CSE (early-cse)", &wrong())]);
    let report =
        pass_report(&read(&dumps).unwrap().1[0], 1, &Settings::default(), Limits::COMMAND_LINE);
    assert!(report.contains(&safe()) && report.contains("warning[pointer-as-integer]"), "{report}");
    assert!(report.contains("opt -S -passes='early-cse<memssa>' before.ll"), "{report}");
}
