//! Finds what a picture is of, and gathers what the page would show of it.

use super::Refusal::{self, CannotDraw, NoSuchMoment};
use super::panes::PanesDrawing;
use super::svg::Element;
use super::{graph, heap};
use crate::api::page::inspect::{Draw, Stage, Target};
use crate::api::page::{DrawFile, Extent, Mark, MarkKind, Moment, Seek, Show, Summarize};
use crate::api::run::{Setup, Story};
use crate::driver::Session;
use crate::ir::FunctionId;
use crate::source::LineIndex;
use crate::story::{self, Obstacle};
use crate::views::inspect::{Inspector, function_near};
use crate::{views, wording};

/// No viewer shows a picture of more with ease.
const MAX_LINES: usize = 5_000;
const MAX_BYTES: usize = 1 << 20;

pub struct Subject<'a> {
    pub session: &'a Session,
    pub request: &'a DrawFile,
}

impl From<Obstacle> for Refusal {
    fn from(obstacle: Obstacle) -> Refusal {
        match obstacle {
            Obstacle::NoSuchFunction(_) | Obstacle::BadChoice(_) => {
                NoSuchMoment(obstacle.to_string())
            }
            _ => CannotDraw(obstacle.to_string()),
        }
    }
}

impl Subject<'_> {
    /// The one that is named, else the cursor's, else the first that has a statepoint.
    fn function(&self) -> Result<FunctionId, Refusal> {
        let (session, DrawFile { function, scene, .. }) = (self.session, self.request);
        if function.is_some() {
            return Ok(story::entry(
                session,
                &Setup { function: function.clone(), ..Setup::default() },
            )?);
        }
        let has_statepoint = |&id: &FunctionId| {
            session.module.functions[id].is_defined()
                && session.outcome(id).counts(&session.module).statepoints > 0
        };
        (scene.cursor.and_then(|cursor| function_near(session, cursor.source.from, false)))
            .or_else(|| session.outline().0.iter().copied().find(has_statepoint))
            .or_else(|| function_near(session, 0, false))
            .ok_or(CannotDraw("There is no function to draw.".into()))
    }

    fn stage(&self) -> Result<Option<Stage>, Refusal> {
        match self.request.scene.stage {
            Some(stage) if !Stage::all(&self.session.settings).contains(&stage) => {
                Err(NoSuchMoment("There is no stage `polls` unless polls are placed.".into()))
            }
            stage => Ok(stage),
        }
    }

    /// The cursor, or else the header of the function.
    fn target(&self, id: FunctionId) -> Target {
        let function = &self.session.module.functions[id];
        let lines = LineIndex::new(&self.session.text);
        let whole = Extent::of(function.span, &lines);
        let from = lines.to_utf16(function.place(function.name_span).start).max(whole.from);
        let cursor = self.request.scene.cursor.filter(|cursor| whole.touches(cursor.source.from));
        cursor.map_or(Target { source: Extent { from, to: from }, ..Target::default() }, Into::into)
    }

    pub fn panes(&self) -> Result<Element, Refusal> {
        let (session, DrawFile { scene, look, .. }) = (self.session, self.request);
        let (id, stage) = (self.function()?, self.stage()?);
        let (name, function) = (session.module.view(id).name(), &session.module.functions[id]);
        if !function.is_defined() {
            return Err(CannotDraw(format!("`@{name}` could not be read, so it has no picture.")));
        }
        let too_long = |text: &str| {
            let why = format!(
                "`@{name}` is too long to draw. A picture takes up to {} lines and 1 MiB of text.",
                wording::grouped(MAX_LINES as u64)
            );
            let fits = text.len() <= MAX_BYTES && text.lines().count() <= MAX_LINES;
            if fits { Ok(()) } else { Err(CannotDraw(why)) }
        };
        too_long(&session.text[function.span.range()])?;
        let view = views::function_view(session, id, &Show { focus: 0, exact: scene.exact, stage });
        too_long(&view.text)?;

        let found = session.report().diagnostics;
        let mut marks = [Vec::from_iter(found.iter().filter_map(Mark::underline)), Vec::new()];
        if scene.run.as_ref().is_some_and(|run| run.step > 0) {
            let (_, Moment { step, inst, .. }) = self.moment()?;
            let source = Extent { from: step.place.start, to: step.place.end };
            let rows = view.rows.iter().filter(|row| row.shows(source.from, inst));
            marks[0].push(Mark::new(source, MarkKind::Current));
            marks[1].extend(rows.map(|row| Mark::new(row.output, MarkKind::Current)));
        }
        let lit = scene.cursor.and_then(|cursor| {
            let named =
                view.before.occurrences.iter().find(|it| it.extent.touches(cursor.source.from));
            let copy = view.after.occurrences.iter().find(|it| Some(it.local) == cursor.local);
            if cursor.after { copy } else { named }.map(|it| it.family)
        });
        let after_title = stage.map_or("After".into(), |it| format!("After the stage {it:?}"));
        let drawing = PanesDrawing {
            source: &session.text,
            view: &view,
            marks,
            lit,
            after_title,
            look: *look,
        };
        Ok(drawing.file(&format!("@{name}, before and after the rewrite")))
    }

    pub fn graph(&self) -> Result<Element, Refusal> {
        let DrawFile { scene, look, .. } = self.request;
        let (target, stage) = (self.target(self.function()?), self.stage()?);
        let request = Draw { target, stage, pointer: scene.pointer.clone() };
        let found = Inspector::default()
            .draw(self.session, &request)
            .map_err(|why| CannotDraw(why.0.into_iter().map(|piece| piece.text).collect()))?;
        graph::file(found, scene.across == Some(true), look.hides_answers)
            .ok_or(CannotDraw("The graph could not be laid out.".into()))
    }

    /// Of the statepoint at the cursor, or else of the function's first.
    pub fn frame(&self) -> Result<String, Refusal> {
        let (target, map) = (self.target(self.function()?), self.request.scene.map.as_ref());
        let given = map.map(|it| views::Given::new(self.session, &it.bytes(), it.of_own_rewrite));
        let record = map.and_then(|it| it.record).map(|(record, _)| record);
        let view = views::record_view(self.session, target, given.as_ref(), record);
        match view.error {
            None if !view.picture.is_empty() => Ok(view.picture),
            why => Err(CannotDraw(why.unwrap_or(view.title))),
        }
    }

    fn moment(&self) -> Result<(Story, Moment), Refusal> {
        let run = self.request.scene.run.clone().unwrap_or_default();
        let mut setup = run.setup();
        setup.function = setup.function.or(self.request.function.clone());
        setup.as_written |= self.session.settings.as_written;
        story::entry(self.session, &setup)?;
        let summary =
            story::summarize(self.session, &Summarize(setup.clone())).map_err(CannotDraw)?;
        let moment = story::seek(self.session, &Seek { setup, step: run.step });
        Ok((summary.story, moment.expect("it has just run")))
    }

    pub fn run(&self) -> Result<Element, Refusal> {
        let (story, moment) = self.moment()?;
        Ok(heap::file(&story, &moment))
    }
}
