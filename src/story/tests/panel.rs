//! What the Run panel is given.

use super::semantics::{after_statepoint, open};
use crate::api::Severity;
use crate::api::page::{FindWitness, Seek, Standing};
use crate::api::run::Setup;
use crate::story::{find_witness, seek};

/// For each finding, whether a run shows it.
fn witnessed(text: &str) -> Vec<bool> {
    let session = open(text);
    let findings = session.report().diagnostics.into_iter();
    let findings = findings.filter(|finding| finding.severity != Severity::Note);
    findings.map(|finding| find_witness(&session, &FindWitness(finding)).is_some()).collect()
}

#[test]
fn a_witness_belongs_to_the_finding_that_its_stale_address_passes() {
    let packed = "%v = insertelement <1 x REF> poison, REF %p, i32 0
        %x = extractelement <1 x REF> %v, i32 0\nstore i8 0, REF %x";
    assert_eq!(witnessed(&after_statepoint("", "", packed)), [true]);
    let first_never_runs = "%never = icmp ne REF %q, %q\nbr i1 %never, label %a, label %b
        a:\nstore i8 0, REF %other\nbr label %b\nb:\nstore i8 0, REF %p";
    assert_eq!(witnessed(&after_statepoint("", "", first_never_runs)), [false, true]);
}

#[test]
fn the_picture_tells_a_stale_pointer_that_matters_from_one_that_does_not() {
    let session = open(&after_statepoint("", "", "store i8 0, REF %other"));
    let picture = seek(&session, &Seek { setup: Setup::default(), step: 1 }).unwrap().picture;
    let entries = picture.cards[0].entries.iter();
    assert!(entries.map(|entry| (&*entry.name, entry.value.stale, entry.standing)).eq([
        ("%p", true, Standing::Spent),
        ("%other", true, Standing::InUse),
        ("%q", false, Standing::Awaited),
    ]));
    assert!(picture.objects.iter().map(|object| object.moved_from).eq([Some(0)]));
    assert!(picture.remains.iter().map(|remains| remains.freed).eq([false, true]));
}
