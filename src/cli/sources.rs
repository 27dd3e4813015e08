//! The text that messages are about, and the files that it came from.

use serde::Serialize;
use serde_json::Value;

use crate::driver::Session;
use crate::source::{LineIndex, Span};

pub struct Sources<'a> {
    pub text: &'a str,
    pub lines: LineIndex<'a>,
    /// In order, and never empty.
    files: Vec<(String, Span)>,
}

impl<'a> Sources<'a> {
    pub fn single(name: &str, text: &'a str) -> Self {
        Sources {
            text,
            lines: LineIndex::new(text),
            files: vec![(name.into(), Span::new(0, text.len()))],
        }
    }

    /// `name` is that of the file, unless the session was joined from several.
    pub fn of(session: &'a Session, name: &str) -> Self {
        let single = Sources::single(name, &session.text);
        if session.files.is_empty() {
            single
        } else {
            Sources { files: session.files.clone(), ..single }
        }
    }

    /// The name and the extent of the file that holds a byte of the text.
    pub fn file_at(&self, offset: u32) -> (&str, Span) {
        let (name, span) =
            self.files.iter().rfind(|(_, file)| file.start <= offset).unwrap_or(&self.files[0]);
        (name, *span)
    }

    /// The line of that byte, in its file.
    pub fn line(&self, offset: u32) -> u32 {
        (self.lines.line(offset) + 1).saturating_sub(self.lines.line(self.file_at(offset).1.start))
    }

    /// The name of the file that holds a place, if there are several.
    pub fn name_among_several(&self, place: crate::api::Place) -> Option<&str> {
        (self.files.len() > 1).then(|| self.file_at(self.lines.to_bytes(place.start)).0)
    }

    /// `value` as JSON, in which each place names its file, and counts from the start of that.
    pub fn in_files(&self, value: &impl Serialize) -> Value {
        let mut whole = serde_json::to_value(value).expect("wire types are plain data");
        let mut pending = vec![&mut whole];
        while let Some(value) = pending.pop() {
            match value {
                Value::Array(items) => pending.extend(items),
                Value::Object(fields) => {
                    let offset = |key: &str| fields.get(key)?.as_u64();
                    if let Some((start, end)) = offset("start").zip(offset("end")) {
                        let (name, file) = self.file_at(self.lines.to_bytes(start as u32));
                        let [start, end] = [start, end]
                            .map(|it| it.saturating_sub(self.lines.to_utf16(file.start).into()));
                        fields.extend(
                            [("file", name.into()), ("start", start.into()), ("end", end.into())]
                                .map(|(key, value): (_, Value)| (key.to_owned(), value)),
                        );
                    }
                    pending.extend(fields.values_mut());
                }
                _ => {}
            }
        }
        whole
    }
}
