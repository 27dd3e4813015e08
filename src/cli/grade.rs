//! `statepoint grade`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{Exit, Failure, exercise, files, link, render};
use crate::api::{Grade, Rubric, SCHEMA};
use crate::{lessons, wording};

#[derive(clap::Args)]
pub struct Arguments {
    /// A lesson's folder, or the link to an exercise
    exercise: PathBuf,
    /// LLVM IR, or a link that holds it; - is standard input
    #[arg(required = true, value_name = "ANSWER")]
    answers: Vec<PathBuf>,
    /// Print the grades as JSON
    #[arg(long)]
    json: bool,
    /// Print the grades for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

#[derive(Serialize)]
struct Grades<'a> {
    schema: u32,
    answers: &'a [Answer],
}

#[derive(Serialize)]
struct Answer {
    file: String,
    #[serde(flatten)]
    grade: Grade,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let rubric = exercise::read(&arguments.exercise)?.rubric;
    let answers: Vec<_> = arguments.answers.par_iter().map(|path| grade(path, &rubric)).collect();
    if arguments.json {
        files::print_json(&Grades { schema: SCHEMA, answers: &answers })?;
    } else {
        let mut out = files::Output::standard();
        if arguments.csv { spreadsheet(&answers, &mut out) } else { table(&answers, &mut out) }?;
        out.finish()?;
    }
    Ok(if answers.iter().all(|answer| answer.grade.passed) { Exit::Clean } else { Exit::Findings })
}

/// An answer that cannot be opened fails like any other.
fn grade(path: &Path, rubric: &Rubric) -> Answer {
    let grade = match link::read_input(path) {
        Ok((_, text)) => lessons::grade_unchecked(&text, rubric),
        Err(Failure::Message(_, why)) => {
            lessons::graded(rubric, vec![Some(lessons::sentence(&why)); rubric.goals.len()])
        }
    };
    Answer { file: files::display(path).into(), grade }
}

impl Answer {
    fn met(&self) -> usize {
        self.grade.goals.iter().filter(|goal| goal.met).count()
    }

    /// Each reason once, though it may fail several goals.
    fn differences(&self) -> String {
        let mut reasons =
            Vec::from_iter(self.grade.goals.iter().filter_map(|goal| goal.why.as_deref()));
        reasons.dedup();
        reasons.join(" ")
    }
}

fn table(answers: &[Answer], out: &mut impl Write) -> io::Result<()> {
    let one_line = |text: &str| render::printable(text).replace(['\n', '\t'], " ");
    let row = |it: &Answer| {
        let result = if it.grade.passed { "passed" } else { "FAILED" };
        let met = format!("{}/{}", it.met(), it.grade.goals.len());
        [one_line(&it.file), result.into(), met, one_line(&it.differences())]
    };
    let heading = ["Answer", "Result", "Goals", "What differed"].map(String::from);
    let rows = Vec::from_iter([heading].into_iter().chain(answers.iter().map(row)));
    let widest = rows.iter().map(|[file, ..]| file.width()).max().unwrap_or(0);
    for [file, result, met, why] in &rows {
        let padding = " ".repeat(widest - file.width());
        writeln!(out, "{}", format!("{file}{padding}  {result}  {met:5}  {why}").trim_end())?;
    }
    let passed = answers.iter().filter(|answer| answer.grade.passed).count();
    writeln!(out, "\n{passed} of {} passed.", wording::count(answers.len(), "answer"))
}

fn spreadsheet(answers: &[Answer], out: &mut impl Write) -> io::Result<()> {
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(out);
    writer.write_record(["file", "passed", "met", "goals", "why"])?;
    for answer in answers {
        let [met, goals] = [answer.met(), answer.grade.goals.len()].map(|it| it.to_string());
        let (file, why) = (as_text(&answer.file), as_text(&answer.differences()));
        writer.write_record([file, answer.grade.passed.to_string(), met, goals, why])?;
    }
    writer.flush()
}

/// A spreadsheet would run a cell that begins like a formula.
fn as_text(cell: &str) -> String {
    let cell = render::printable(cell);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}
