//! Pictures as SVG. The page shows and saves what is drawn here, and `statepoint draw` writes it.

mod graph;
mod heap;
mod lines;
mod palette;
mod panes;
mod subject;
mod svg;
#[cfg(test)]
mod tests;

#[cfg(feature = "worker")]
pub use {graph::on_page as graph_on_page, heap::on_page as heap_on_page};

use crate::api::page::{DrawFile, PictureKind};
use crate::driver::Session;
use palette::Medium;
use subject::Subject;

/// Why there is no picture, as a sentence.
#[derive(Debug, strum::Display)]
pub enum Refusal {
    /// The text has no such function, stage or step.
    #[strum(to_string = "{0}")]
    NoSuchMoment(String),
    #[strum(to_string = "{0}")]
    CannotDraw(String),
}

/// A file that needs no style sheet, font or script.
pub fn file(session: &Session, request: &DrawFile) -> Result<String, Refusal> {
    let subject = Subject { session, request };
    let medium = if request.look.is_dark { Medium::DarkFile } else { Medium::LightFile };
    let document = match request.kind {
        PictureKind::Panes => subject.panes(),
        PictureKind::Graph => subject.graph(),
        PictureKind::Run => subject.run(),
        PictureKind::Stackmap => return Ok(palette::recoloured(subject.frame()?, medium)),
    }?;
    Ok(document.markup(medium) + "\n")
}
