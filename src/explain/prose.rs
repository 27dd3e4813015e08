//! Builds sentences and cards.

use crate::api::page::inspect::{Badge, Card, Fact, Hue, Piece, Prose, Target};

/// A card lists no more facts than this, and says how many it left out.
pub const MAX_FACTS: usize = 24;
/// A sentence names no more things than this.
const MAX_NAMED: usize = 4;
/// Longer names and constants are cut.
const MAX_CODE: usize = 80;

/// Like `format!`, for [`Prose`]. What stands in backticks in the template is code.
macro_rules! say {
    ($template:expr $(, $part:expr)* $(,)?) => {
        $crate::api::page::inspect::Prose::fill($template, vec![$($crate::api::page::inspect::Prose::from($part)),*])
    };
}
pub(super) use say;

/// A sentence in which IR stands in backticks.
pub fn marked(sentence: &str) -> Prose {
    let parts = sentence.split('`').enumerate().filter(|(_, text)| !text.is_empty());
    parts.map(|(index, text)| piece(text.into(), index % 2 == 1)).collect()
}

pub fn code(text: impl AsRef<str>) -> Prose {
    piece(shortened(text.as_ref(), MAX_CODE), true)
}

pub fn shortened(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into(),
    }
}

fn piece(text: String, is_code: bool) -> Prose {
    Prose(vec![Piece { text, is_code, link: None }])
}

/// "a", "a and b", "a, b, c, d and 7 more". Only those that are named are described.
pub fn list<T>(items: &[T], describe: impl Fn(&T) -> Prose) -> Prose {
    let mut named: Vec<_> = items.iter().take(MAX_NAMED).map(describe).collect();
    if items.len() > MAX_NAMED {
        named.push(say!("{} more", items.len() - MAX_NAMED));
    }
    let count = named.len();
    let joined = named.into_iter().enumerate().map(|(index, item)| match index {
        0 => item,
        _ if index + 1 == count => say!(" and {}", item),
        _ => say!(", {}", item),
    });
    joined.collect()
}

pub fn sentences(all: impl IntoIterator<Item = Prose>) -> Prose {
    let spaced = |(index, sentence)| if index == 0 { sentence } else { say!(" {}", sentence) };
    all.into_iter().enumerate().map(spaced).collect()
}

pub fn badge(text: impl Into<String>, hue: Hue) -> Badge {
    Badge { text: text.into(), hue }
}

pub fn fact(term: impl Into<Prose>, text: Prose) -> Fact {
    Fact { term: term.into(), badge: None, text }
}

impl Prose {
    pub(super) fn fill(template: &str, parts: Vec<Prose>) -> Prose {
        let mut parts = parts.into_iter();
        let pieces =
            template.split("{}").map(|words| [marked(words), parts.next().unwrap_or_default()]);
        pieces.flatten().collect()
    }

    pub(super) fn linked(mut self, target: Target) -> Prose {
        self.0.iter_mut().for_each(|piece| piece.link = Some(target));
        self
    }
}

impl From<&str> for Prose {
    fn from(text: &str) -> Prose {
        piece(text.into(), false)
    }
}

impl From<String> for Prose {
    fn from(text: String) -> Prose {
        piece(text, false)
    }
}

impl From<usize> for Prose {
    fn from(number: usize) -> Prose {
        number.to_string().into()
    }
}

impl From<&Prose> for Prose {
    fn from(prose: &Prose) -> Prose {
        prose.clone()
    }
}

impl FromIterator<Prose> for Prose {
    fn from_iter<I: IntoIterator<Item = Prose>>(parts: I) -> Prose {
        Prose(parts.into_iter().flat_map(|part| part.0).collect())
    }
}

impl Card {
    pub(super) fn titled(title: impl Into<Prose>) -> Card {
        Card { title: title.into(), ..Card::default() }
    }

    pub(super) fn badged(self, text: impl Into<String>, hue: Hue) -> Card {
        Card { badge: Some(badge(text, hue)), ..self }
    }

    pub(super) fn saying(mut self, paragraphs: impl IntoIterator<Item = Prose>) -> Card {
        self.paragraphs.extend(paragraphs);
        self
    }

    /// Only the items that are listed are described, since that can take a search each.
    pub(super) fn listing<T>(
        mut self,
        items: impl IntoIterator<Item = T>,
        describe: impl FnMut(T) -> Fact,
    ) -> Card {
        let mut items = items.into_iter();
        self.facts.extend(items.by_ref().take(MAX_FACTS).map(describe));
        self.unlisted += items.count();
        self
    }
}
