//! Buttons that copy or download a pane, a report or a test.

use js_sys::JsString;
use yew::prelude::*;

use super::deliver::Parcel;
use super::{current_view, is_on_disk};
use crate::api::page::{Export, Share};
use crate::share::TRACKER_LENGTH;
use crate::share::link::LOCAL_BASE;
use crate::ui::editors::Pane;
use crate::ui::engine::{Failure, use_job};
use crate::ui::panels::Panel;
use crate::ui::playground::{Playground, use_playground};
use crate::ui::state::Notice;
use crate::ui::widgets::{Icon, ProgressBar};

#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    Source,
    Rewritten,
    Report,
    Test,
}

impl Product {
    fn noun_and_file(self) -> (&'static str, &'static str) {
        match self {
            Product::Source => ("your IR", "input.ll"),
            Product::Rewritten => ("the rewritten IR", "rewritten.ll"),
            Product::Report => ("the bug report", "report.md"),
            Product::Test => ("the regression test", "test.ll"),
        }
    }

    /// `None` for what the page has at hand.
    fn request(self, playground: &Playground) -> Option<Export> {
        match self {
            Product::Source => None,
            Product::Rewritten => Some(Export::Rewritten),
            Product::Test => Some(Export::Test),
            Product::Report => Some(Export::Report(match current_view(playground) {
                // A path on this disk would tell its readers a user name, and lead them nowhere.
                view if is_on_disk(&view) => Share { base: LOCAL_BASE.into(), ..view },
                view => view,
            })),
        }
    }

    fn deliver(self, playground: &Playground, text: JsString, way: Way) {
        let (noun, file_name) = self.noun_and_file();
        let mut copied = Notice { text: format!("Copied {noun}."), action: None };
        if self == Product::Report && text.length() as usize > TRACKER_LENGTH {
            copied.text += " It is too long for an issue tracker.";
            let reduce =
                playground.callback(|playground, ()| Panel::Reduce.open_and_focus(playground));
            copied.action = Some(("Reduce the module", reduce));
        }
        let parcel = Parcel { text, file_name, copied };
        match way {
            Way::Copy => parcel.copy(playground),
            Way::Download => parcel.download(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Copy,
    Download,
}

/// The callback that starts an export, and what to show while it runs.
#[hook]
fn use_export(product: Product) -> (Callback<Way>, Html) {
    let playground = use_playground();
    let asked = use_state(|| None::<(Export, Way)>);
    let answer = use_job(asked.as_ref().map(|(request, _)| request.clone()));
    let cancel = Callback::from({
        let asked = asked.setter();
        move |_| asked.set(None)
    });
    let start = playground.callback({
        let asked = asked.setter();
        move |playground, way| match product.request(playground) {
            Some(request) => asked.set(Some((request, way))),
            None => product.deliver(playground, playground.editors.text(), way),
        }
    });
    let progress = html! {
        if answer.is_pending {
            <div class="notice exporting">
                <span>{ format!("Preparing {}", product.noun_and_file().0) }</span>
                <ProgressBar label="Export" progress={answer.progress} {cancel} />
            </div>
        }
    };
    use_effect_with(answer, move |answer| {
        let Some(way) = asked.as_ref().map(|&(_, way)| way).filter(|_| !answer.is_pending) else {
            return;
        };
        match (answer.current().map(|reply| &**reply), &answer.failure) {
            (Some(Ok(exported)), _) => product.deliver(&playground, exported.text.clone(), way),
            (Some(Err(why)), _) => playground.notify(why),
            (None, Some(Failure::Crashed(why))) => {
                playground.notify(format!("The engine failed: {why}"))
            }
            (None, _) => {}
        }
        asked.set(None);
    });
    (start, progress)
}

#[derive(PartialEq, Properties)]
pub struct ExportButtonsProps {
    pub product: Product,
}

#[component]
pub fn ExportButtons(&ExportButtonsProps { product }: &ExportButtonsProps) -> Html {
    let (start, progress) = use_export(product);
    let button = |way: Way, verb: &str, icon: Icon| {
        let label = format!("{verb} {}", product.noun_and_file().0);
        html! { <button class="button" aria-label={label.clone()} title={label} onclick={start.reform(move |_| way)}>{ icon.html() }</button> }
    };
    html! { <>{ button(Way::Copy, "Copy", Icon::Copy) }{ button(Way::Download, "Download", Icon::Download) }{ progress }</> }
}

#[derive(PartialEq, Properties)]
pub struct PaneExportsProps {
    pub pane: Pane,
}

/// They give the whole module in exact text, whatever part of it the pane shows.
#[component]
pub fn PaneExports(&PaneExportsProps { pane }: &PaneExportsProps) -> Html {
    let product = if pane == Pane::Before { Product::Source } else { Product::Rewritten };
    html! { <ExportButtons {product} /> }
}

#[component]
pub fn ReportButton() -> Html {
    let (start, progress) = use_export(Product::Report);
    html! {
        <>
            <button id="report" class="button" title="Copy a bug report in Markdown" onclick={start.reform(|_| Way::Copy)}>
                { Icon::Report.html() }<span class="label">{ "Copy as report" }</span>
            </button>
            { progress }
        </>
    }
}
