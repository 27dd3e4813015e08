//! Reads an exercise from a lesson's folder or from a link.

use std::path::Path;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use serde::de::DeserializeOwned;

use super::{Failure, files, link};
use crate::api::Rubric;
use crate::api::page::Exercise;
use crate::lessons;

/// Its solution is known to meet its goals.
pub fn read(path: &Path) -> Result<Exercise, Failure> {
    let name = link::name_of(path);
    let exercise = if path.is_dir() {
        in_folder(path)?
    } else {
        link::read_input(path)?.0.and_then(|header| header.exercise).ok_or_else(|| {
            Failure::usage(format!(
                "{name} is neither a lesson's folder nor the link to an exercise"
            ))
        })?
    };
    lessons::check_rubric(&exercise.rubric)
        .map_err(|why| Failure::usage(format!("{name}: {why}")))?;
    Ok(exercise)
}

fn in_folder(folder: &Path) -> Result<Exercise, Failure> {
    let optional = |name: &str, otherwise: &str| match folder.join(name) {
        path if path.exists() => files::read(&path).map(|text| text.replace("\r\n", "\n")),
        _ => Ok(otherwise.to_owned()),
    };
    let goals = folder.join("goals.json");
    let rubric = Rubric {
        solution: files::read(&folder.join("solution.ll"))?,
        goals: parse(&goals, &files::read(&goals)?)?,
        settings: parse(&folder.join("settings.json"), &optional("settings.json", "{}")?)?,
    };
    let lesson = optional("lesson.md", "")?;
    let section = |heading: &str| {
        let found =
            lesson.split("\n## ").find_map(|it| it.strip_prefix(heading)?.strip_prefix('\n'));
        plain_text(found.unwrap_or_default())
    };
    let title = lesson.lines().next().and_then(|line| line.strip_prefix("# "));
    let (title, start) = (title.unwrap_or("Exercise").to_owned(), optional("start.ll", "")?);
    Ok(Exercise { title, task: section("Task"), hint: section("Hint"), start, rubric })
}

/// With IR in backticks.
fn plain_text(markdown: &str) -> String {
    let words = Parser::new(markdown).map(|event| match event {
        Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => text.into_string(),
        Event::Code(code) => format!("`{code}`"),
        Event::SoftBreak => " ".into(),
        Event::Start(Tag::Item) => "• ".into(),
        Event::HardBreak | Event::End(TagEnd::Item | TagEnd::CodeBlock) => "\n".into(),
        Event::End(TagEnd::Paragraph) => "\n\n".into(),
        _ => String::new(),
    });
    String::from_iter(words).trim().to_owned()
}

fn parse<T: DeserializeOwned>(path: &Path, json: &str) -> Result<T, Failure> {
    serde_json::from_str(json)
        .map_err(|error| Failure::usage(format!("{}: {error}", path.display())))
}
