//! Findings in the two forms that GitHub puts on the lines of a pull request.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::render::printable;
use super::sources::Sources;
use crate::api::{DebugLocation, Diagnostic, Place, Severity};
use crate::diagnostic::Code;
use crate::ir::IndexSet;

const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

struct Location {
    file: PathBuf,
    line: u32,
    /// 0 if it is not known.
    column: u32,
}

pub struct Annotation {
    finding: Diagnostic,
    location: Location,
    related: Vec<(Location, String)>,
}

/// From the current folder, which in CI is the repository, if it lies there.
fn relative(file: &str) -> PathBuf {
    let (file, here) = (Path::new(file), std::env::current_dir().unwrap_or_default());
    file.strip_prefix(here).or(file.strip_prefix(".")).unwrap_or(file).into()
}

/// The innermost place that is no library's.
fn in_front_end(debug: &DebugLocation) -> Option<Location> {
    let located = |it: &DebugLocation| Location {
        file: relative(&it.file),
        line: it.line,
        column: it.column,
    };
    [debug].into_iter().chain(&debug.inlined_at).map(located).find(|it| it.file.is_relative())
}

impl Annotation {
    /// It stands on the front end's line if that is known, since IR is seldom part of a pull request.
    pub fn new(sources: &Sources, finding: Diagnostic) -> Annotation {
        let in_ir = |Place { line, column, start, .. }: Place| Location {
            file: relative(sources.file_at(sources.lines.to_bytes(start)).0),
            line,
            column,
        };
        let locate = |place, debug: Option<&DebugLocation>| {
            debug.and_then(in_front_end).unwrap_or_else(|| in_ir(place))
        };
        let labels =
            finding.labels.iter().map(|it| (locate(it.place, it.debug.as_ref()), it.numbered()));
        let own = finding
            .debug
            .as_ref()
            .map(|debug| (in_ir(finding.place), format!("the IR of {debug}")));
        let (location, related) =
            (locate(finding.place, finding.debug.as_ref()), labels.chain(own).collect());
        Annotation { finding, location, related }
    }

    /// `note` is the format's word for it. A doubt fails the check, so it counts as a warning.
    fn level(&self, note: &'static str) -> &'static str {
        match self.finding.severity {
            Severity::Error => "error",
            Severity::Note if !self.finding.unsure => note,
            _ => "warning",
        }
    }

    /// One line, whatever the user's text holds.
    pub fn workflow_command(&self) -> String {
        let data = |text: &str| {
            printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
        };
        let Annotation { finding, location: Location { file, line, column }, related } = self;
        let file = data(&file.to_string_lossy()).replace(':', "%3A").replace(',', "%2C");
        let column = if *column == 0 { String::new() } else { format!(",col={column}") };
        let related = related
            .iter()
            .map(|(at, message)| format!("{}:{}: {message}", at.file.display(), at.line));
        let lines = [finding.message.clone()]
            .into_iter()
            .chain(related)
            .chain(finding.help.iter().cloned());
        let message = data(&Vec::from_iter(lines).join("\n"));
        format!(
            "::{} file={file},line={line}{column},title={}::{message}\n",
            self.level("notice"),
            finding.code
        )
    }

    fn result(&self) -> Value {
        let related = self.related.iter().enumerate().map(|(id, (at, text))| {
            json!({"id": id, "physicalLocation": physical(at), "message": message(text)})
        });
        let text =
            Vec::from_iter([&self.finding.message].into_iter().chain(&self.finding.help).cloned());
        json!({
            "ruleId": self.finding.code,
            "level": self.level("note"),
            "message": message(&text.join("\n")),
            "locations": [{"physicalLocation": physical(&self.location)}],
            "relatedLocations": Vec::from_iter(related),
        })
    }
}

/// SARIF reads `[text](target)` as a link, and `{0}` as a placeholder.
fn message(text: &str) -> Value {
    let text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({"text": text.replace('{', "{{").replace('}', "}}")})
}

fn physical(Location { file, line, column }: &Location) -> Value {
    let path = file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let scheme = if file.is_absolute() { "file://" } else { "" };
    let uri = format!("{scheme}{}", utf8_percent_encode(&path, IN_PATH));
    json!({"artifactLocation": {"uri": uri}, "region": {"startLine": line, "startColumn": column.max(&1)}})
}

pub fn sarif(annotations: &[Annotation], is_complete: bool) -> Value {
    let codes = IndexSet::from_iter(
        annotations.iter().filter_map(|it| it.finding.code.parse::<Code>().ok()),
    );
    let rules = codes.into_iter().map(|code| {
        let explanation = code.explanation();
        json!({
            "id": code.name(),
            "shortDescription": {"text": explanation.title},
            "help": {"text": explanation.paragraphs.join("\n\n"), "markdown": code.source()},
        })
    });
    json!({
        "version": "2.1.0",
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "runs": [{
            "tool": {"driver": {"name": "statepoint", "version": env!("CARGO_PKG_VERSION"), "rules": Vec::from_iter(rules)}},
            "invocations": [{"executionSuccessful": is_complete}],
            "columnKind": "unicodeCodePoints",
            "results": Vec::from_iter(annotations.iter().map(Annotation::result)),
        }],
    })
}
