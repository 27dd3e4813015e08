//! The colours of www/styles/theme.css, for files that have no style sheet.

use strum::VariantArray;

use crate::api::page::inspect::Hue;

/// Where a drawing is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// Its colours follow the page's theme.
    Page,
    LightFile,
    DarkFile,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Colour {
    Surface,
    Chrome,
    Raised,
    Line,
    LineStrong,
    Text,
    Muted,
    Accent,
    Relocated,
    Unrelocated,
    Poisoned,
    Inserted,
    Error,
    Lit,
}

impl Colour {
    pub fn value(self, medium: Medium) -> String {
        let (light, dark) = match self {
            Colour::Surface => (0xffffff, 0x15171c),
            Colour::Chrome => (0xf6f7f9, 0x1b1e25),
            Colour::Raised => (0xffffff, 0x23272f),
            Colour::Line => (0xe2e5ea, 0x2c313b),
            Colour::LineStrong => (0xc3c8d1, 0x474e5c),
            Colour::Text => (0x1c2028, 0xe3e6ec),
            Colour::Muted => (0x59616f, 0xa0a8b6),
            Colour::Accent => (0x5746d6, 0xb0a5ff),
            Colour::Relocated => (0x096b53, 0x5fd3ae),
            Colour::Unrelocated => (0x8f4e00, 0xf2b355),
            Colour::Poisoned => (0xad1a72, 0xff8fcb),
            Colour::Inserted => (0x1b5fb0, 0x82b8fa),
            Colour::Error => (0xbd2222, 0xff8f87),
            Colour::Lit => (0xffe58a, 0x5a4a12),
        };
        match medium {
            Medium::Page => format!("var(--{})", <&str>::from(self)),
            Medium::LightFile => format!("#{light:06x}"),
            Medium::DarkFile => format!("#{dark:06x}"),
        }
    }
}

impl From<Hue> for Colour {
    fn from(hue: Hue) -> Colour {
        match hue {
            Hue::Plain => Colour::Muted,
            Hue::Statepoint => Colour::Accent,
            Hue::Relocated => Colour::Relocated,
            Hue::Unrelocated => Colour::Unrelocated,
            Hue::Poisoned => Colour::Poisoned,
            Hue::Inserted => Colour::Inserted,
            Hue::Error => Colour::Error,
        }
    }
}

/// A stack map's frame, which comes in light colours, for `medium`.
pub fn recoloured(mut svg: String, medium: Medium) -> String {
    let tints = ["#e9f4f1", "#ebf1f9"].map(|tint| (tint.to_owned(), Colour::Raised));
    let plain = Colour::VARIANTS.iter().map(|&colour| (colour.value(Medium::LightFile), colour));
    for (light, colour) in plain.chain(tints).filter(|_| medium != Medium::LightFile) {
        // Only an attribute has these quotes, since they are escaped in text.
        svg = svg.replace(&format!("=\"{light}\""), &format!("=\"{}\"", colour.value(medium)));
    }
    svg
}
