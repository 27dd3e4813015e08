//! Links, drafts and exports. docs/links.md gives the formats, which stay readable for good.

#[cfg(any(feature = "app", test))]
pub mod draft;
#[cfg(feature = "worker")]
pub mod explorer;
pub mod link;
#[cfg(feature = "engine")]
pub mod opt;
#[cfg(feature = "engine")]
pub mod report;
#[cfg(any(feature = "app", test))]
pub mod workspace;

use serde::Serialize;

use crate::api::Settings;

/// The most characters that GitHub takes in an issue.
#[cfg(feature = "engine")]
pub const TRACKER_LENGTH: usize = 65_536;

/// The newest version of links and drafts.
#[cfg(any(feature = "app", feature = "cli"))]
const VERSION: u32 = 2;

/// The oldest version whose readers all understand `settings`. One that ignored a field of them
/// would show another result.
fn version_for(settings: &Settings) -> u32 {
    if settings.polls || settings.require_polls || settings.as_written { 2 } else { 1 }
}

/// Links and drafts hold the same thing: one line of JSON, then the source as it is.
fn join(header: &impl Serialize, source: &str) -> String {
    let header = serde_json::to_string(header).expect("a header is plain data");
    [&header, "\n", source].concat()
}

#[cfg(any(feature = "app", feature = "cli"))]
fn split<H: serde::de::DeserializeOwned>(joined: &str) -> Option<(H, &str)> {
    let (header, source) = joined.split_once('\n')?;
    Some((serde_json::from_str(header).ok()?, source))
}

/// The number in `vNUMBER.REST`, and the rest.
#[cfg(any(feature = "app", feature = "cli"))]
fn versioned(text: &str) -> Option<(u32, &str)> {
    let (version, rest) = text.strip_prefix('v')?.split_once('.')?;
    Some((version.parse().ok()?, rest))
}
