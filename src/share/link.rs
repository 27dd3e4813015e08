//! A whole view, compressed into the fragment of an address, which browsers send to no server.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use serde::{Deserialize, Serialize};

use crate::api::Settings;
use crate::api::page::{Exercise, Scene, is_default};

/// Where `make serve` puts the page.
pub const LOCAL_BASE: &str = "http://127.0.0.1:8080/";
/// Many servers, and so the trackers and chat tools that pass links on, refuse longer addresses.
pub const PORTABLE_LENGTH: usize = 8_000;
/// The last digit of a link that was cut short has bits to spare.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

/// All of a view but its source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    #[serde(skip_serializing_if = "is_default")]
    pub settings: Settings,
    /// The function in view, without its `@`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    /// A name that the page does not know opens its first panel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub panel: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub scene: Scene,
    /// The source is then an attempt at it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exercise: Option<Exercise>,
}

/// Opens with the exercise's start.
#[cfg(feature = "engine")]
pub fn to_exercise(base: &str, exercise: Exercise) -> String {
    let (settings, start) = (exercise.rubric.settings.clone(), exercise.start.clone());
    encode(base, &Header { settings, exercise: Some(exercise), ..Header::default() }, &start)
}

/// `base` is the address of the page. Any fragment that it has is replaced.
#[cfg(feature = "engine")]
pub fn encode(base: &str, header: &Header, source: &str) -> String {
    use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
    /// Whatever could end an address in Markdown, HTML or quotes.
    const ESCAPED: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'\'')
        .add(b'`')
        .add(b'<')
        .add(b'>')
        .add(b'(')
        .add(b')')
        .add(b'\\');

    let mut bytes =
        miniz_oxide::deflate::compress_to_vec_zlib(super::join(header, source).as_bytes(), 9);
    // This makes the last digit `A`. Trackers take a final `_` or `-` for punctuation.
    bytes.push(0);
    let page = base.split('#').next().unwrap_or_default();
    // An older page would take a program for one module, and ignore a runtime's description,
    // a scene and an exercise.
    let is_program =
        !crate::syntax::sections(source).is_empty() || crate::program::may_describe_runtime(source);
    let is_new = is_program || !is_default(&header.scene) || header.exercise.is_some();
    let version = if is_new { 2 } else { super::version_for(&header.settings) };
    format!("{}#v{version}.{}", utf8_percent_encode(page, ESCAPED), BASE64.encode(bytes))
}

/// Reads a whole address or its fragment. `limit` is the most bytes that the source may have.
#[cfg(any(feature = "app", feature = "cli"))]
pub fn decode(address: &str, limit: usize) -> Result<(Header, String), Unreadable> {
    use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
    const HEADER_ALLOWANCE: usize = 1 << 16;

    let fragment = address.rsplit('#').next().unwrap_or_default().trim();
    let (version, data) = super::versioned(fragment).ok_or(Unreadable::NotALink)?;
    if version > super::VERSION {
        return Err(Unreadable::Newer);
    }
    // Mail wraps long lines, and the punctuation of a sentence gets copied along.
    let mut digits: Vec<u8> = percent_encoding::percent_decode_str(data)
        .filter(|byte| !byte.is_ascii_whitespace())
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte))
        .collect();
    if digits.len() % 4 == 1 {
        digits.pop();
    }
    let packed = BASE64.decode(digits).map_err(|_| Unreadable::Damaged)?;
    let bytes =
        decompress_to_vec_zlib_with_limit(&packed, limit + HEADER_ALLOWANCE).map_err(|error| {
            match error.status {
                TINFLStatus::FailedCannotMakeProgress => Unreadable::CutShort,
                TINFLStatus::HasMoreOutput => Unreadable::TooLarge(limit),
                _ => Unreadable::Damaged,
            }
        })?;
    let (header, source) =
        str::from_utf8(&bytes).ok().and_then(super::split).ok_or(Unreadable::Damaged)?;
    if source.len() > limit {
        return Err(Unreadable::TooLarge(limit));
    }
    Ok((header, source.to_owned()))
}

#[cfg(any(feature = "app", feature = "cli"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    NotALink,
    Newer,
    CutShort,
    Damaged,
    TooLarge(usize),
}

/// The end of a sentence that begins "this link".
#[cfg(any(feature = "app", feature = "cli"))]
impl std::fmt::Display for Unreadable {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let ask = |cause, link| format!("{cause}; ask its sender for {link}, or for the file");
        out.write_str(&match self {
            Unreadable::NotALink => "holds no module, or was cut short: a shared link ends in `#v1.` or `#v2.` and a long run of letters".into(),
            Unreadable::Newer => format!(
                "was made by a newer version of Statepoint Playground than this one, {}",
                env!("CARGO_PKG_VERSION")
            ),
            Unreadable::CutShort => ask("was cut short", "the whole link"),
            Unreadable::Damaged => ask("is damaged", "a new link"),
            Unreadable::TooLarge(max) => format!("unpacks to more than the limit of {} MiB", max >> 20),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::Rules;

    const LIMIT: usize = 1 << 20;
    const SOURCE: &str = include_str!("../../tests/fixtures/share/source.ll");

    fn link() -> String {
        encode(LOCAL_BASE, &Header::default(), SOURCE)
    }

    #[test]
    fn a_link_of_version_1_keeps_its_meaning() {
        let settings = Settings {
            rules: Rules::Llvm,
            mem2reg: true,
            polls: false,
            require_polls: false,
            as_written: false,
            remat_threshold: 0,
            remat_at_uses: false,
            allow_no_deopt: true,
            strategies: vec!["toy addrspaces=1,3".into()],
        };
        let header = Header {
            settings,
            function: Some("second".into()),
            panel: Some("reduce".into()),
            ..Header::default()
        };
        let link = include_str!("../../tests/fixtures/share/v1-link.txt");
        assert_eq!(decode(link, LIMIT), Ok((header, SOURCE.into())));
    }

    /// Links leave out default settings, so a changed default needs a new version.
    #[test]
    fn a_link_of_version_1_without_settings_keeps_its_meaning() {
        let link = include_str!("../../tests/fixtures/share/v1-plain-link.txt");
        let settings = Settings {
            rules: Rules::Precise,
            mem2reg: false,
            polls: false,
            require_polls: false,
            as_written: false,
            remat_threshold: 6,
            remat_at_uses: true,
            allow_no_deopt: true,
            strategies: Vec::new(),
        };
        let header = Header { settings, ..Header::default() };
        assert_eq!(decode(link, LIMIT), Ok((header, SOURCE.into())));
    }

    #[test]
    fn only_new_settings_need_version_2() {
        let header = |polls, require_polls| Header {
            settings: Settings { mem2reg: true, polls, require_polls, ..Settings::default() },
            ..Header::default()
        };
        let link = include_str!("../../tests/fixtures/share/v2-link.txt");
        assert_eq!(decode(link, LIMIT), Ok((header(true, true), SOURCE.into())));
        let version = |polls, required| encode("", &header(polls, required), "")[..4].to_owned();
        let versions = [version(false, false), version(true, false), version(false, true)];
        assert_eq!(versions, ["#v1.", "#v2.", "#v2."]);
        let settings = Settings { as_written: true, ..Settings::default() };
        assert!(encode("", &Header { settings, ..Header::default() }, "").starts_with("#v2."));
    }

    fn any_scene(random: &mut fastrand::Rng) -> Scene {
        use crate::api::page::inspect::Stage;
        use crate::api::page::{Extent, SceneCursor, SceneRun};
        let flags = random.u32(..) & random.u32(..);
        let (has, number) = (|bit: u32| flags >> bit & 1 == 1, random.u32(..));
        let name = String::from_iter((0..4).map(|_| random.char(..)));
        let source = Extent { from: number / 2, to: number };
        let (inst, local) = (has(1).then_some(number), has(2).then_some(number / 3));
        let choices = has(3).then(|| (name.clone(), number.to_string())).into_iter().collect();
        let function = has(4).then(|| name.clone());
        let stages = <Stage as strum::VariantArray>::VARIANTS;
        Scene {
            stage: random.choice(stages).copied().filter(|_| has(5)),
            exact: has(6),
            after: has(7),
            cursor: has(8).then_some(SceneCursor { source, after: has(9), inst, local }),
            scroll: has(10).then_some(number),
            panel_closed: has(11),
            problem: if has(12) { number } else { 0 },
            explained: has(13),
            pointer: has(14).then_some(name),
            map: has(19).then(|| {
                crate::api::page::SceneMap::new(
                    &flags.to_le_bytes(),
                    has(20),
                    has(21).then_some((3, number)),
                )
            }),
            across: has(15).then_some(has(16)),
            run: has(17).then_some(SceneRun {
                function,
                as_written: has(18),
                choices,
                step: number.into(),
            }),
        }
    }

    #[test]
    fn any_scene_comes_back_and_needs_version_2() {
        let mut random = fastrand::Rng::with_seed(19);
        for _ in 0..200 {
            let header = Header { scene: any_scene(&mut random), ..Header::default() };
            let link = encode("", &header, "text");
            assert_eq!(link.starts_with("#v1."), header.scene == Scene::default(), "{header:?}");
            assert_eq!(decode(&link, LIMIT), Ok((header, "text".into())));
        }
    }

    #[test]
    fn any_text_comes_back_as_it_was() {
        let mut random = fastrand::Rng::with_seed(8);
        for length in 0..200 {
            let source: String =
                (0..length).map(|_| random.char(..)).chain("\r\n\0".chars()).collect();
            let header = Header { function: Some(source.clone()), ..Header::default() };
            let link = encode("https://example.org/?embed#old", &header, &source);
            assert!(link.starts_with("https://example.org/?embed#v1.") && link.ends_with('A'));
            assert_eq!(decode(&link, LIMIT), Ok((header, source)));
        }
    }

    #[test]
    fn a_cut_at_any_place_is_noticed() {
        let link = link();
        // The last two digits may hold nothing but the closing zero.
        for end in LOCAL_BASE.len() + "#v1.".len()..link.len() - 2 {
            assert_eq!(decode(&link[..end], LIMIT), Err(Unreadable::CutShort), "{end}");
        }
        assert_eq!(decode(LOCAL_BASE, LIMIT), Err(Unreadable::NotALink));
    }

    #[test]
    fn a_changed_digit_never_gives_another_text() {
        let link = link();
        for at in LOCAL_BASE.len() + "#v1.".len()..link.len() {
            let changed = [&link[..at], "x", &link[at + 1..]].concat();
            assert!(
                decode(&changed, LIMIT).ok().is_none_or(|(_, source)| source == SOURCE),
                "{at}"
            );
        }
    }

    #[test]
    fn wrapped_lines_and_punctuation_do_no_harm() {
        let link = link();
        let mailed = format!("{}\r\n {}%20{}).", &link[..60], &link[60..90], &link[90..]);
        assert_eq!(decode(&mailed, LIMIT).unwrap().1, SOURCE);
    }

    #[test]
    fn a_newer_version_is_named_as_such() {
        assert_eq!(decode("#v3.anything at all", LIMIT), Err(Unreadable::Newer));
    }

    #[test]
    fn unpacking_stops_at_the_limit() {
        let sized = |size| decode(&encode("", &Header::default(), &" ".repeat(size)), 1000);
        assert!(sized(1000).is_ok());
        assert_eq!(sized(1001), Err(Unreadable::TooLarge(1000)));
        assert_eq!(sized(LIMIT), Err(Unreadable::TooLarge(1000)));
    }

    #[test]
    fn a_base_cannot_break_out_of_markdown() {
        let link = encode("file:///a b/(é)`<script>\"", &Header::default(), "");
        assert!(link.starts_with("file:///a%20b/%28%C3%A9%29%60%3Cscript%3E%22#v1."), "{link}");
    }
}
