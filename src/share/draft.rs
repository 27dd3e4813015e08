//! A visitor's own text, as the browser's storage holds it.

use serde::{Deserialize, Serialize};

use crate::api::Settings;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Header {
    /// In milliseconds since 1970.
    pub saved: u64,
    /// It began as an edit of a link's text.
    pub from_link: bool,
    /// It is an attempt at the lesson of this name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson: Option<String>,
    #[serde(skip_serializing_if = "crate::api::page::is_default")]
    pub settings: Settings,
}

/// It is not compressed, since it is written while the user types.
pub fn encode(header: &Header, source: &str) -> String {
    format!("v{}.{}", super::version_for(&header.settings), super::join(header, source))
}

/// `None` for one that is damaged or from a newer version.
pub fn decode(stored: &str) -> Option<(Header, &str)> {
    let (_, joined) = super::versioned(stored).filter(|&(version, _)| version <= super::VERSION)?;
    super::split(joined)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_of_version_1_keeps_its_meaning() {
        let settings = Settings { remat_threshold: 0, ..Settings::default() };
        let header = Header { saved: 1_798_000_000_000, from_link: false, lesson: None, settings };
        let source = include_str!("../../tests/fixtures/share/source.ll");
        let stored = include_str!("../../tests/fixtures/share/v1-draft.txt");
        assert_eq!(decode(stored), Some((header.clone(), source)));
        assert_eq!(decode(&encode(&header, source)), Some((header, source)));
    }

    #[test]
    fn a_draft_with_polls_is_of_version_2() {
        let settings = Settings { polls: true, ..Settings::default() };
        let header = Header { saved: 1_798_000_000_000, from_link: false, lesson: None, settings };
        let source = include_str!("../../tests/fixtures/share/source.ll");
        let stored = include_str!("../../tests/fixtures/share/v2-draft.txt");
        assert_eq!(decode(stored), Some((header.clone(), source)));
        assert!(encode(&header, source).starts_with("v2."));
        assert!(encode(&Header::default(), source).starts_with("v1."));
    }

    #[test]
    fn what_is_newer_or_damaged_is_not_read() {
        for stored in ["v3.{}\ntext", "v1.{\ntext", "v1.{}", "text", ""] {
            assert_eq!(decode(stored), None, "{stored}");
        }
    }
}
