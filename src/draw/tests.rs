//! Every picture is well-formed XML that holds nothing but shapes and text.

use quick_xml::events::Event;
use strum::VariantArray;

use super::file;
use super::palette::{Colour, Medium};
use crate::api::Settings;
use crate::api::page::inspect::Stage;
use crate::api::page::{DrawFile, Extent, Look, PictureKind, Scene, SceneCursor, SceneRun};
use crate::driver::{Limits, Session};

const LOOK: Look =
    Look { is_dark: false, hides_answers: false, short_types: false, before: true, after: true };
const KINDS: [PictureKind; 3] = [PictureKind::Panes, PictureKind::Graph, PictureKind::Run];
const ELEMENTS: &str = "svg title desc g rect path circle text tspan defs marker";
const FIRST: &str = include_str!("../../www/examples/first-relocate.ll");
const STALE: &str = include_str!("../../www/examples/stale-use.ll");

/// The text of a picture, a line for each `text` element.
fn words(source: &str, kind: PictureKind, scene: Scene, look: Look) -> String {
    let session = Session::new(source, &Settings::default(), Limits::PAGE);
    let svg = file(&session, &DrawFile { kind, function: None, scene, look }).expect(source);
    assert!(!svg.contains("var(") && !svg.contains("NaN"), "{svg}");
    let (mut reader, mut words) = (quick_xml::Reader::from_str(&svg), String::new());
    loop {
        match reader.read_event().expect(&svg) {
            Event::Start(tag) | Event::Empty(tag) => {
                let name = &svg[..reader.buffer_position() as usize];
                let name = name.rsplit('<').next().unwrap().split([' ', '>', '/']).next().unwrap();
                assert!(ELEMENTS.split(' ').any(|it| it == name), "{name}");
                assert!(tag.attributes().all(|it| it.is_ok()), "{svg}");
            }
            Event::Eof => break,
            _ => {}
        }
    }
    for piece in svg.split('<').skip(1) {
        let (tag, text) = piece.split_once('>').unwrap();
        words +=
            &if tag == "/text" { "\n".into() } else { quick_xml::escape::unescape(text).unwrap() };
    }
    words
}

fn at_step(step: u64) -> Scene {
    Scene { run: Some(SceneRun { step, ..SceneRun::default() }), ..Scene::default() }
}

#[test]
fn the_palette_is_that_of_the_page() {
    let theme = include_str!("../../www/styles/theme.css");
    for &colour in Colour::VARIANTS {
        let [light, dark] = [Medium::LightFile, Medium::DarkFile].map(|it| colour.value(it));
        let line = format!("--{}: light-dark({light}, {dark});", <&str>::from(colour));
        assert!(theme.contains(&line), "{line}");
    }
}

#[test]
fn the_panes_have_their_labels_and_folded_statepoints() {
    let drawn = |scene, look| words(FIRST, PictureKind::Panes, scene, look);
    let usual = drawn(Scene::default(), LOOK);
    assert!(usual.contains("◆ live: %obj") && usual.contains("← %obj"), "{usual}");
    assert!(!usual.contains("llvm.experimental"), "{usual}");
    assert!(drawn(Scene { exact: true, ..Scene::default() }, LOOK).contains("llvm.experimental"));
    let early = drawn(Scene { stage: Some(Stage::Bases), ..Scene::default() }, LOOK);
    assert!(early.contains("After the stage Bases") && !early.contains("← %obj"), "{early}");
    let question = drawn(Scene::default(), Look { hides_answers: true, short_types: true, ..LOOK });
    assert!(question.contains("ptr¹ %obj") && !question.contains("live"), "{question}");
}

#[test]
fn a_run_is_drawn_at_its_step() {
    let drawn = |step| words(STALE, PictureKind::Run, at_step(step), LOOK);
    assert!(drawn(0).contains("step 0 of 4") && !drawn(0).contains("old A"));
    assert!(drawn(SceneRun::END).contains("%obj is old A, which is at fault"));
}

#[test]
fn a_frame_is_drawn_in_either_theme() {
    let session = Session::new(
        include_str!("../../www/examples/base-phi.ll"),
        &Settings::default(),
        Limits::PAGE,
    );
    let colours = |is_dark| {
        let (kind, look) = (PictureKind::Stackmap, Look { is_dark, ..LOOK });
        let svg = file(&session, &DrawFile { kind, function: None, scene: Scene::default(), look })
            .unwrap();
        assert!(svg.contains(">%field.base<"), "{svg}");
        Vec::from_iter(svg.split("=\"#").skip(1).map(|rest| rest[..6].to_owned()))
    };
    let light = colours(false);
    assert!(light.len() > 5 && colours(true).iter().all(|dark| !light.contains(dark)));
}

#[test]
fn names_stay_text() {
    let name = "</text><script>&amp;]]>";
    let source = STALE.replace("%obj.moved", "%moved").replace("%obj", &format!("%\"{name}\""));
    let source = source
        .replace("@stale", "@\"\\01<a\\22>\"")
        .replace("ret i64 %value", "ret i64 %value ; \u{1}\u{ffff}");
    for kind in KINDS {
        assert!(words(&source, kind, at_step(4), LOOK).contains(name), "{kind:?}");
    }
}

/// A link can hold any numbers.
#[test]
fn any_moment_of_any_example_is_drawn() {
    let mut random = fastrand::Rng::with_seed(19);
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/www/examples")).unwrap() {
        let source = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        for kind in KINDS.repeat(4) {
            let mut number =
                |most: u32| if random.u8(..8) == 0 { u32::MAX } else { random.u32(..most) };
            let (from, inst, local) = (number(source.len() as u32), number(20), number(20));
            let (source_extent, step) = (Extent { from, to: from }, number(20).into());
            let (inst, local) = (Some(inst), Some(local));
            let scene = Scene {
                stage: random.choice(Stage::all(&Settings::default())).copied(),
                cursor: Some(SceneCursor {
                    source: source_extent,
                    after: random.bool(),
                    inst,
                    local,
                }),
                across: Some(random.bool()),
                ..at_step(step)
            };
            assert!(words(&source, kind, scene, LOOK).contains('@'));
        }
    }
}
