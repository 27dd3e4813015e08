//! Chooses what is printed: the function at the focus, and as many neighbours as fill the screen.

use super::excerpt::{Excerpt, Line};
use crate::api::page::Show;
use crate::driver::Session;
use crate::ir::{Function, FunctionId};
use crate::source::Span;

/// Neighbours are added until there are this many lines on each side of the focus.
const MARGIN: usize = 250;
/// A function is cut short this many lines from the focus.
const REACH: usize = 1000;

pub struct Window {
    /// In the order of the text.
    pub excerpts: Vec<Excerpt>,
    /// The source that they stand beside.
    pub covers: Span,
}

impl Window {
    pub fn around(session: &Session, focus: u32, show: &Show) -> Window {
        let (module, outline) = (&session.module, session.outline());
        let ids = outline.0.iter().copied().filter(|&id| module.functions[id].is_defined());
        let (ids, central) =
            (Vec::from_iter(ids), outline.near(module, focus, Function::is_defined));
        let (earlier, later) =
            ids.split_at(ids.iter().position(|&id| Some(id) == central).unwrap_or(0));
        let (mut earlier, mut later) = (earlier.iter(), later.iter());
        let mut covers = Span::new(0, session.text.len());
        let print = |id: &FunctionId| Excerpt::new(session, *id, show);
        let Some(central) = later.next().map(print) else {
            return Window { excerpts: Vec::new(), covers };
        };

        let is_passed = |line: &Line| line.level && line.source.start <= focus;
        let mut above = central.lines.iter().rposition(is_passed).unwrap_or(0);
        let mut below = central.lines.len() - above;
        let mut excerpts = vec![central];
        while above < MARGIN
            && let Some(excerpt) = earlier.next_back().map(print)
        {
            above += excerpt.lines.len();
            excerpts.insert(0, excerpt);
        }
        while below < MARGIN
            && let Some(excerpt) = later.next().map(print)
        {
            below += excerpt.lines.len();
            excerpts.push(excerpt);
        }

        // Cuts fall before a level line, so that a statepoint keeps its relocates.
        if let Some(Excerpt { lines, .. }) = excerpts.last_mut() {
            let mut beyond = lines.len() - below.saturating_sub(REACH)..lines.len();
            let cut = beyond.find(|&index| lines[index].level);
            if cut.is_some() || later.len() > 0 {
                covers.end = lines[cut.unwrap_or(lines.len() - 1)].source.start;
            }
            lines.truncate(cut.unwrap_or(lines.len()));
        }
        let lines = &mut excerpts[0].lines;
        let cut =
            lines[..=above.saturating_sub(REACH)].iter().rposition(|line| line.level).unwrap_or(0);
        if cut > 0 || earlier.len() > 0 {
            covers.start = lines[cut].source.start;
        }
        lines.drain(..cut);
        Window { excerpts, covers }
    }
}
