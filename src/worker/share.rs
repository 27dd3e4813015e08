//! Links, exports and the reducer.

use crate::api::page::{Export, Exported, Links, MakeExercise, Progress, Reduce, Reduction, Share};
use crate::driver::Session;
use crate::passes::rewrite::Stage;
use crate::reduce::{Options, Reduced};
use crate::share::link::{self, Header};
use crate::{draw, export, lessons};

/// Firefox opens no longer address, and other browsers not much more.
const MAX_LINK_LENGTH: usize = 1 << 20;
const MAX_REWRITTEN_BYTES: usize = 128 << 20;

fn header(session: &Session, share: &Share) -> Header {
    let Share { function, panel, scene, exercise, .. } = share.clone();
    Header { settings: session.settings.clone(), function, panel, scene, exercise }
}

pub fn links(session: &Session, share: &Share) -> Links {
    let link = link::encode(&share.base, &header(session, share), &session.text);
    let playground = (link.len() <= MAX_LINK_LENGTH).then_some(link);
    Links { playground, explorer: export::explorer_link(session) }
}

pub fn exercise_link(session: &Session, request: &MakeExercise) -> Result<String, String> {
    let link =
        link::to_exercise(&request.base, lessons::make_exercise(&request.form, &session.settings)?);
    (link.len() <= MAX_LINK_LENGTH)
        .then_some(link)
        .ok_or("The exercise is too long for a link.".into())
}

pub fn export(session: &Session, request: &Export) -> Result<Exported, String> {
    let mut is_abridged = false;
    let text = match request {
        Export::Report(share) => {
            let header = header(session, share);
            let (markdown, _) = export::bug_report(session, &share.base, &header);
            is_abridged = markdown.is_abridged;
            markdown.text
        }
        Export::Picture(picture) => draw::file(session, picture).map_err(|why| why.to_string())?,
        Export::Test => {
            let report = session.report();
            let test = export::regression_test(session, &report);
            test.map_err(|why| format!("No test can be written: {why}."))?
        }
        Export::Rewritten(_) if !session.has_module() => {
            return Err("There is no rewritten IR, since no function could be read.".into());
        }
        Export::Rewritten(stage) => {
            let until = stage.map_or(Stage::Relocations, Stage::from);
            export::rewritten_text(session, until, MAX_REWRITTEN_BYTES).ok_or(format!(
                "The rewritten IR is larger than the page's limit of {} MiB. `statepoint rewrite` prints it.",
                MAX_REWRITTEN_BYTES >> 20
            ))?
        }
    };
    Ok(Exported { text: text.into(), is_abridged })
}

pub fn reduce(
    session: &Session,
    request: &Reduce,
    mut progress: impl FnMut(Progress),
) -> Result<Reduction, String> {
    let total = session.text.lines().count();
    let options = Options { neutral_names: request.neutral_names, exhaustive: false };
    let reduced = export::reduce_finding(session, &request.finding, options, &mut |now| {
        progress(Progress { done: total.saturating_sub(now.lines), total })
    });
    let Reduced { text, kept_names, is_cut_short, .. } =
        reduced.map_err(|why| format!("This finding cannot be reduced: {why}."))?;
    Ok(Reduction { text, lines_before: total, kept_names, is_cut_short })
}
