//! Buttons that copy or download a pane, a report or a test.

use yew::prelude::*;

use super::deliver::ExportedText;
use super::view::{current_view, is_on_disk, picture_of};
use crate::api::page::{Export, Exported, PictureKind, Share};
use crate::share::link::LOCAL_BASE;
use crate::ui::documents::route::{Panel, Route};
use crate::ui::playground::{Playground, use_playground};
use crate::ui::requests::{Worker, use_command};
use crate::ui::state::Notice;
use crate::ui::widgets::{Icon, progress_bar};

/// Each text is the whole module, exactly, whatever part of it a pane shows.
#[derive(Clone, Copy, PartialEq)]
pub enum ExportKind {
    Source,
    Rewritten,
    Report,
    Test,
    /// With whether the graph runs across, where that is known.
    Picture(PictureKind, Option<bool>),
}

impl ExportKind {
    fn noun_and_file(self) -> (&'static str, &'static str) {
        match self {
            ExportKind::Source => ("your IR", "input.ll"),
            ExportKind::Rewritten => ("the rewritten IR", "rewritten.ll"),
            ExportKind::Report => ("the bug report", "report.md"),
            ExportKind::Test => ("the regression test", "test.ll"),
            ExportKind::Picture(PictureKind::Panes, _) => ("the picture", "panes.svg"),
            ExportKind::Picture(PictureKind::Graph, _) => ("the picture", "graph.svg"),
            ExportKind::Picture(PictureKind::Run, _) => ("the picture", "run.svg"),
            ExportKind::Picture(PictureKind::Stackmap, _) => ("the picture", "stackmap.svg"),
        }
    }

    /// `None` for what the page has at hand.
    fn request(self, playground: &Playground) -> Option<Export> {
        match self {
            ExportKind::Source => None,
            ExportKind::Rewritten => Some(Export::Rewritten(playground.state().show.stage)),
            ExportKind::Test => Some(Export::Test),
            ExportKind::Picture(kind, across) => {
                Some(Export::Picture(picture_of(&playground.state(), kind, across).into()))
            }
            ExportKind::Report => {
                let view = Share { exercise: None, ..current_view(&playground.state()) };
                // A path on this disk would tell its readers a user name, and lead them nowhere.
                let base =
                    if is_on_disk(&view) { LOCAL_BASE.into() } else { Route::default().href() };
                Some(Export::Report(Share { base, ..view }.into()))
            }
        }
    }

    fn deliver(
        self,
        playground: &Playground,
        Exported { text, is_abridged }: Exported,
        delivery: Delivery,
    ) {
        let (noun, file_name) = self.noun_and_file();
        let stage = playground.state().show.stage.filter(|_| self == ExportKind::Rewritten);
        let mut copied = Notice::new(match stage {
            Some(stage) => format!("Copied {noun}, as it stands after the stage {stage:?}."),
            None => format!("Copied {noun}."),
        });
        if is_abridged {
            copied.text += " Parts were left out, so that it fits an issue tracker.";
            let reduce =
                playground.callback(|playground, ()| playground.focus_panel(Panel::Reduce));
            copied.action = Some(("Reduce the module", reduce));
        }
        let exported = ExportedText { text, file_name, copied };
        match delivery {
            Delivery::Copy => exported.copy(playground, false),
            Delivery::Download => exported.download(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Delivery {
    Copy,
    Download,
}

/// The callback that starts an export, and what to show while it runs.
#[hook]
fn use_export(kind: ExportKind) -> (Callback<Delivery>, Html) {
    let chosen = use_state_eq(|| Delivery::Copy);
    let delivery = *chosen;
    let (ask, answer) = use_command(
        Worker::Own,
        move |playground: &Playground, reply: &Result<Exported, String>| match reply {
            Ok(exported) => kind.deliver(playground, exported.clone(), delivery),
            Err(why) => playground.notify(why),
        },
    );
    let cancel = ask.reform(|_| None);
    let start = use_playground().callback(move |playground, delivery| {
        chosen.set(delivery);
        if let Some(view) = playground.state().log_view().filter(|_| kind == ExportKind::Report) {
            let report = Exported { text: view.report.as_str().into(), is_abridged: false };
            return kind.deliver(playground, report, delivery);
        }
        match kind.request(playground) {
            None => {
                let source = Exported { text: playground.editors.text(), is_abridged: false };
                kind.deliver(playground, source, delivery);
            }
            request => ask.emit(request),
        }
    });
    let progress = html! {
        if answer.is_pending {
            <div class="notice exporting">
                <span>{ format!("Preparing {}", kind.noun_and_file().0) }</span>
                { progress_bar("Export", answer.progress, cancel) }
            </div>
        }
    };
    (start, progress)
}

#[derive(PartialEq, Properties)]
pub struct ExportButtonsProps {
    pub kind: ExportKind,
}

#[component]
pub fn ExportButtons(&ExportButtonsProps { kind }: &ExportButtonsProps) -> Html {
    let (start, progress) = use_export(kind);
    let button = |delivery: Delivery, verb: &str, icon: Icon| {
        let label = format!("{verb} {}", kind.noun_and_file().0);
        html! { <button class="button" aria-label={label.clone()} title={label} onclick={start.reform(move |_| delivery)}>{ icon.html() }</button> }
    };
    html! { <>{ button(Delivery::Copy, "Copy", Icon::COPY) }{ button(Delivery::Download, "Download", Icon::DOWNLOAD) }{ progress }</> }
}

#[derive(PartialEq, Properties)]
pub struct SavePictureProps {
    pub kind: PictureKind,
    pub label: &'static str,
    #[prop_or_default]
    pub across: Option<bool>,
}

#[component]
pub fn SavePicture(&SavePictureProps { kind, label, across }: &SavePictureProps) -> Html {
    let (start, progress) = use_export(ExportKind::Picture(kind, across));
    let onclick = start.reform(|_| Delivery::Download);
    html! { <><button class="button" aria-label={label} title={label} {onclick}>{ Icon::SAVE.html() }</button>{ progress }</> }
}

#[component]
pub fn ReportButton() -> Html {
    let (start, progress) = use_export(ExportKind::Report);
    html! {
        <>
            <button id="report" class="button" title="Copy a bug report in Markdown" onclick={start.reform(|_| Delivery::Copy)}>
                { Icon::REPORT.html() }<span class="label">{ "Copy as report" }</span>
            </button>
            { progress }
        </>
    }
}
