//! What is said of a step, and a bug report on it in Markdown.

use super::replay::Cause;
use super::timeline::{Step, Timeline};
use crate::api::Settings;
use crate::driver::{Limits, Session};
use crate::share::TRACKER_LENGTH;
use crate::share::opt::{own_flags, quoted};
use crate::share::report::{fenced, findings_as_text};

/// Each line has a pass's name in a log, and its name in `opt -passes`.
const PASSES: &str = include_str!("passes.txt");
const MAX_FINDINGS: usize = 10;

/// A command that runs `pass` alone on `before.ll`, and writes `after.ll`.
fn command(pass: &str) -> Option<String> {
    // The old pass manager gives the flag in brackets.
    let flag = pass.strip_suffix(')').and_then(|it| it.rsplit_once('(')).map(|(_, flag)| flag);
    let is_meant = |&(class, name): &(&str, &str)| {
        class == pass || name.split(['<', '(', ')']).any(|part| Some(part) == flag)
    };
    match PASSES.lines().filter_map(|line| line.split_once(' ')).find(is_meant) {
        Some((_, name)) => Some(format!("opt -S -passes={} before.ll -o after.ll", quoted(name))),
        None => flag.map(quoted).map(|flag| {
            format!("llc -start-before={flag} -stop-after={flag} -print-after={flag} -print-module-scope before.ll -o /dev/null 2> after.ll")
        }),
    }
}

impl Step {
    /// The pass that made it, as the log spells it.
    pub fn pass(&self) -> Option<&str> {
        if let Cause::Pass(pass) = &self.cause { Some(pass) } else { None }
    }

    /// What the log leaves open about its cause.
    pub fn caveat(&self) -> Option<String> {
        match &self.cause {
            Cause::Input { first_pass: Some(pass) } => Some(format!(
                "Its first dump comes after `{pass}`. `-print-changed` and `-print-before-all` show the input itself."
            )),
            Cause::Unseen => Some("`-print-after-all` shows every pass.".into()),
            _ if self.loop_passes.is_empty() => None,
            _ => Some(format!(
                "The cause may also be a loop pass just before it: `{}`. `-print-module-scope` tells them apart.",
                self.loop_passes.join("`, `")
            )),
        }
    }
}

impl Timeline {
    /// That the function is wrong from the step with this index on.
    pub fn accusation(&self, step: usize) -> String {
        let since = match &self.steps[step].cause {
            Cause::Input { .. } => "in the input".into(),
            Cause::Pass(pass) => format!("after `{pass}`"),
            Cause::Unseen => "after a pass that the log leaves out".into(),
        };
        format!("`{}` is wrong {since}", self.name)
    }
}

/// The function before the step with this index, the command that takes it there, and the findings.
/// The log's text stands in code blocks only.
pub fn pass_report(
    timeline: &Timeline,
    index: usize,
    settings: &Settings,
    limits: Limits,
) -> String {
    let (step, earlier) =
        (&timeline.steps[index], index.checked_sub(1).map(|it| &timeline.steps[it]));
    let verdict = |step: &Step| step.judgement.verdict.map_or("not read", |verdict| verdict.name());
    let mut facts = format!(
        "function: {}\npass:     {}\n",
        timeline.name,
        step.pass().unwrap_or("none that the log shows")
    );
    facts.extend(earlier.map(|earlier| format!("before:   {}\n", verdict(earlier))));
    facts += &format!("after:    {}\n", verdict(step));
    facts.extend(step.caveat());
    let version = env!("CARGO_PKG_VERSION");
    let mut text = format!(
        "Statepoint Playground {version} has read a log of LLVM's passes.\n\n{}",
        fenced("text", &facts)
    );

    let report = Session::new(&step.text, settings, limits).report();
    let own =
        report.diagnostics.iter().filter(|it| it.function.as_deref() == Some(&timeline.name[1..]));
    let findings = findings_as_text(&step.text, "after.ll", own.take(MAX_FINDINGS));
    let check = format!("statepoint check{} after.ll", own_flags(settings));
    let command = earlier.and(step.pass()).and_then(command);
    let commands = command.as_ref().map_or(check.clone(), |command| format!("{command}\n{check}"));
    let module = |title, file, step: &Step| {
        format!("\n### {title}\n\nSave it as `{file}`.\n\n{}", fenced("llvm", &step.text))
    };
    let parts = [
        earlier.map(|earlier| module("Before the pass", "before.ll", earlier)),
        Some(format!("\n### To see it\n\n{}", fenced("sh", &commands))),
        (!findings.is_empty()).then(|| format!("\n### Findings\n\n{}", fenced("text", &findings))),
        Some(module("As the log has it", "after.ll", step)),
    ];
    for (index, part) in parts.into_iter().flatten().enumerate() {
        // The first module is what the report is for, whatever its size.
        let is_optional = index > 2 && command.is_some();
        if !is_optional || text.len() + part.len() <= TRACKER_LENGTH {
            text += &part;
        }
    }
    text
}
