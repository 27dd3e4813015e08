//! A bug report in Markdown. The user's text stands in code blocks only, where it can be no markup.

use std::fmt::{self, Display, Formatter};

use super::TRACKER_LENGTH;
use super::link::LOCAL_BASE;
use super::opt::{Run, own_flags};
use crate::api::{Diagnostic, Place, Settings, Severity};
use crate::wording::count;

const MAX_FINDINGS: usize = 50;
const MAX_QUOTED_CHARACTERS: usize = 400;

pub struct BugReport<'a> {
    pub source: &'a str,
    pub settings: &'a Settings,
    pub findings: &'a [Diagnostic],
    pub link: &'a str,
    pub rewritten: Rewritten,
    /// The module for `opt`, if it cannot take the source as it is.
    pub for_opt: Option<&'a str>,
    /// Each with a sentence on what it will show.
    pub runs: Vec<(Run, &'static str)>,
    /// Sentences on how `opt`'s view of the module differs from ours.
    pub caveats: &'a [&'static str],
}

pub enum Rewritten {
    Text(String),
    TooLong,
    /// No function could be read.
    Nothing,
}

pub struct Markdown {
    /// At most [`TRACKER_LENGTH`] characters.
    pub text: String,
    /// Whether parts were left out to make it fit.
    pub is_abridged: bool,
}

/// A report with those of its parts that there is room for.
#[derive(Clone, Copy)]
struct Abridged<'a> {
    report: &'a BugReport<'a>,
    findings: usize,
    input: bool,
    for_opt: bool,
    link: bool,
    rewritten: bool,
}

/// Each adds a part, if the whole then still fits. What a reader needs most comes first.
const PARTS: [fn(&mut Abridged); 7] = [
    |parts| parts.findings = 1,
    |parts| parts.input = true,
    |parts| parts.for_opt = true,
    |parts| parts.findings = MAX_FINDINGS / 5,
    |parts| parts.findings = MAX_FINDINGS,
    |parts| parts.link = true,
    |parts| parts.rewritten = true,
];

impl BugReport<'_> {
    pub fn markdown(&self) -> Markdown {
        let (input, for_opt, link, rewritten) = Default::default();
        let bare = Abridged { report: self, findings: 0, input, for_opt, link, rewritten };
        let fitted = PARTS.iter().fold(bare, |fitted, add| {
            let mut larger = fitted;
            add(&mut larger);
            // In a browser's units, of which a character takes at least one.
            let fits = larger.to_string().encode_utf16().nth(TRACKER_LENGTH).is_none();
            if fits { larger } else { fitted }
        });
        Markdown { text: fitted.to_string(), is_abridged: !fitted.left_out().is_empty() }
    }
}

impl Display for Abridged<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let report = self.report;
        report.summary(out)?;
        if self.link {
            report.link(out)?;
        }
        let left_out = self.left_out();
        if !left_out.is_empty() {
            writeln!(out, "\nLeft out, so that this report fits into a GitHub issue:\n")?;
            left_out.iter().try_for_each(|part| writeln!(out, "- {part}"))?;
        }
        if self.input {
            let input = fenced("llvm", report.source);
            write!(out, "\n### Input\n\nSave it as `input.ll`.\n\n{input}")?;
        }
        if self.findings > 0 {
            let transcript = fenced("console", &report.transcript(self.findings));
            write!(out, "\n### Findings\n\n{transcript}")?;
        }
        report.with_llvm(out, self.for_opt)?;
        match &report.rewritten {
            Rewritten::Text(module) if self.rewritten => folded(out, "Rewritten IR", module),
            _ => Ok(()),
        }
    }
}

impl Abridged<'_> {
    fn left_out(&self) -> Vec<&'static str> {
        let report = self.report;
        let lacks_rewritten = match report.rewritten {
            Rewritten::Text(_) => !self.rewritten,
            Rewritten::TooLong => true,
            Rewritten::Nothing => false,
        };
        let parts = [
            (
                !self.input,
                "The input. Attach it as `input.ll`, or shrink it with `statepoint reduce`.",
            ),
            (
                self.findings < report.findings.len().clamp(1, MAX_FINDINGS),
                "Findings. `statepoint check` prints them all.",
            ),
            (
                !self.for_opt && report.for_opt.is_some(),
                "`for-opt.ll`. What `statepoint report --as-test` prints can stand in for it.",
            ),
            (!self.link, "The link to the playground. `statepoint link` prints it."),
            (lacks_rewritten, "The rewritten IR. `statepoint rewrite` prints it."),
        ];
        parts.into_iter().filter_map(|(is_left_out, part)| is_left_out.then_some(part)).collect()
    }
}

impl BugReport<'_> {
    fn summary(&self, out: &mut Formatter) -> fmt::Result {
        let counted = |severity| {
            let number = self.findings.iter().filter(|it| it.severity == severity).count();
            (number > 0).then(|| count(number, name(severity)))
        };
        let found: Vec<_> =
            [Severity::Error, Severity::Warning].into_iter().filter_map(counted).collect();
        let is_unsure = self.findings.iter().any(|it| it.unsure);
        let (found, doubt) = match found.is_empty() {
            true => (
                "no error or warning".into(),
                if is_unsure { ", but is unsure whether it is safe" } else { "" },
            ),
            false => (found.join(" and "), ""),
        };
        writeln!(
            out,
            "Statepoint Playground {} finds {found} in this module{doubt}.",
            env!("CARGO_PKG_VERSION")
        )
    }

    fn link(&self, out: &mut Formatter) -> fmt::Result {
        let hint =
            if self.link.starts_with(LOCAL_BASE) { " (start it with `make serve`)" } else { "" };
        writeln!(out, "[Open it in the playground]({}){hint}", self.link)
    }

    /// The command that gives the findings, and at `most` so many of them, gravest first.
    fn transcript(&self, most: usize) -> String {
        let mut findings: Vec<_> = self.findings.iter().collect();
        findings.sort_by_key(|finding| finding.severity);
        let mut text = format!("$ statepoint check{} input.ll\n", own_flags(self.settings));
        text += &findings_as_text(self.source, "input.ll", findings.iter().copied().take(most));
        match findings.len() {
            0 => text + "input.ll: no findings\n",
            all if all <= most => text,
            all => text + &format!("\n... and {} more\n", all - most),
        }
    }

    fn with_llvm(&self, out: &mut Formatter, shows_module: bool) -> fmt::Result {
        writeln!(out, "\n### With LLVM 22")?;
        for caveat in self.caveats {
            writeln!(out, "\n{caveat}")?;
        }
        let file = if self.for_opt.is_some() { "for-opt.ll" } else { "input.ll" };
        if let Some(module) = self.for_opt.filter(|_| shows_module) {
            folded(out, "Save this as <code>for-opt.ll</code>", module)?;
        }
        self.runs.iter().try_for_each(|(run, shows)| {
            let command = format!("{} {file}", run.command(self.settings));
            write!(out, "\n{shows}\n\n{}", fenced("sh", &command))
        })
    }
}

pub fn findings_as_text<'a>(
    source: &str,
    file: &str,
    findings: impl Iterator<Item = &'a Diagnostic>,
) -> String {
    let lines: Vec<_> = source.lines().collect();
    Vec::from_iter(findings.map(|it| describe(it, file, &lines))).join("\n")
}

fn describe(finding: &Diagnostic, file: &str, lines: &[&str]) -> String {
    let Diagnostic { place, code, message, .. } = finding;
    let quote = |place: Place| {
        let line =
            lines.get((place.line as usize).saturating_sub(1)).map_or("", |line| line.trim());
        let shown: String = line.chars().take(MAX_QUOTED_CHARACTERS).collect();
        let more = if shown.len() < line.len() { " ..." } else { "" };
        format!("{:>5} | {shown}{more}\n", place.line)
    };
    let severity = if finding.unsure { "unsure" } else { name(finding.severity) };
    let mut text =
        format!("{file}:{}:{}: {severity}[{code}]: {message}\n", place.line, place.column);
    let mut marks: Vec<_> =
        finding.labels.iter().map(|it| (it.place, Some(it.with_source()))).collect();
    marks.push((*place, None));
    marks.sort_by_key(|(place, _)| place.line);
    for on_line in marks.chunk_by(|(a, _), (b, _)| a.line == b.line) {
        text += &quote(on_line[0].0);
        text.extend(
            on_line.iter().filter_map(|(_, label)| Some(format!("      - {}\n", label.as_ref()?))),
        );
    }
    text.extend(finding.debug.iter().map(|debug| format!("      = source: {debug}\n")));
    text.extend(finding.help.iter().map(|help| format!("      = help: {help}\n")));
    text
}

fn name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    }
}

fn folded(out: &mut Formatter, title: &str, module: &str) -> fmt::Result {
    write!(
        out,
        "\n<details>\n<summary>{title}</summary>\n\n{}\n</details>\n",
        fenced("llvm", module.trim_start())
    )
}

/// The fence is longer than any run of backticks in `text`, so nothing in it can close the block.
pub fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    let newline = if text.ends_with('\n') { "" } else { "\n" };
    format!("{fence}{language}\n{text}{newline}{fence}\n")
}
