//! Line icons on a grid of 16.

use yew::prelude::*;

use crate::api::{Diagnostic, Severity, Verdict};

/// Its SVG path.
#[derive(Clone, Copy, PartialEq)]
pub struct Icon(&'static str);

impl Icon {
    pub const APPEARANCE: Icon = Icon("M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M8 5h5M8 8h6M8 11h5");
    pub const CHEVRON: Icon = Icon("m4.5 6.5 3.5 3.5 3.5-3.5");
    pub const CLEAN: Icon = Icon("M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M5.2 8.2l2 2 3.6-4");
    pub const CLOSE: Icon = Icon("m4 4 8 8m0-8-8 8");
    pub const COPY: Icon = Icon("M5.5 5.5h8v8h-8zM3.5 10.5h-1v-8h8v1");
    pub const DOWNLOAD: Icon = Icon("M8 2.5v8M4.8 7.3 8 10.5l3.2-3.2M3 13.5h10");
    pub const DRAFTS: Icon = Icon("M2.2 9a6 6 0 1 0 1-4.6L2 6m0-3.2V6h3.2M8 5v3.3l2.2 1.4");
    pub const ERROR: Icon =
        Icon("M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M5.7 5.7l4.6 4.6m0-4.6-4.6 4.6");
    pub const EXAMPLES: Icon = Icon("M2.5 2.5h4v4h-4zm7 0h4v4h-4zm-7 7h4v4h-4zm7 0h4v4h-4z");
    pub const EXTERNAL: Icon = Icon("M6.5 3.5h-3v9h9v-3M9.5 2.5h4v4m0-4L8 8");
    pub const FIT: Icon = Icon("M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10");
    pub const FIX: Icon = Icon("M9 1.5 3.5 9h4L7 14.5 12.5 7h-4z");
    pub const KEYBOARD: Icon = Icon("M1.5 4h13v8.5h-13zM4.5 7h0m2.3 0h0m2.4 0h0m2.3 0h0M5.5 10h5");
    pub const LESSONS: Icon =
        Icon("M8 4.5C6.5 3 4 3 1.5 3v9.5c2.5 0 5 0 6.5 1 1.5-1 4-1 6.5-1V3C12 3 9.5 3 8 4.5v9");
    pub const LINK: Icon = Icon(
        "m6.3 9.7 3.4-3.4M7.2 4.3l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M8.8 11.7l-1 1a3.2 3.2 0 0 1-4.5-4.5l1-1",
    );
    pub const LOGO: Icon = Icon("M8 1v3m0 8v3M8 4l4 4-4 4-4-4z");
    pub const NOTE: Icon = Icon("M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M8 7.5V11m0-6v0");
    pub const OPEN: Icon = Icon("M2 13V3h4l1.5 2H14v8z");
    pub const PENDING: Icon = Icon("M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13");
    pub const REPORT: Icon = Icon("M3.5 1.8h6l3 3v9.4h-9zM6 8h4M6 11h4");
    pub const SAFEPOINT_BACK: Icon = Icon("M4.5 5l3 3-3 3-3-3zM14.5 8H10m2.5-2.5L10 8l2.5 2.5");
    pub const SAFEPOINT_FORWARD: Icon = Icon("M11.5 5l3 3-3 3-3-3zM1.5 8H6M3.5 5.5 6 8l-2.5 2.5");
    pub const SAVE: Icon = Icon("M8 2v8M4.8 7 8 10.2 11.2 7M2.5 11v2.5h11V11");
    pub const SETTINGS: Icon =
        Icon("M2 5h6m3.5 0H14M2 11h2.5M8 11h6M8 3.3h3.5v3.4H8zm-3.5 6H8v3.4H4.5z");
    pub const STAGES: Icon = Icon("M2 13h4V9.5h4V6h4V2.5");
    pub const STEP_BACK: Icon = Icon("M11 3.5 4 8l7 4.5z");
    pub const STEP_FORWARD: Icon = Icon("M5 3.5 12 8l-7 4.5z");
    pub const TIDY: Icon = Icon("M2.5 3.5h11M5.5 6.5h8m-8 3h5m-8 3h8");
    pub const TO_END: Icon = Icon("M3.5 4 9.5 8l-6 4zM12.5 3.5v9");
    pub const TO_START: Icon = Icon("M12.5 4 6.5 8l6 4zM3.5 3.5v9");
    pub const TURN: Icon = Icon("M13 8a5 5 0 1 1-1.6-3.7L13.5 6m0-3.5V6H10");
    pub const UNSURE: Icon = Icon(
        "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M6.2 6.2a1.85 1.85 0 1 1 2.7 1.7c-.6.3-.9.7-.9 1.3m0 2.1v0",
    );
    pub const WARNING: Icon = Icon("M8 2 1.5 13.5h13zm0 4.5v3m0 2v0");
    pub const ZOOM_IN: Icon = Icon("M3.5 8h9M8 3.5v9");
    pub const ZOOM_OUT: Icon = Icon("M3.5 8h9");

    pub fn html(self) -> Html {
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={self.0} /></svg> }
    }
}

pub fn finding_icon(finding: &Diagnostic) -> Html {
    match finding.severity {
        Severity::Error => named("error", "error", Icon::ERROR),
        Severity::Warning => named("warning", "warning", Icon::WARNING),
        Severity::Note if finding.unsure => verdict_icon(Verdict::Unsure),
        Severity::Note => named("note", "note", Icon::NOTE),
    }
}

pub fn verdict_icon(verdict: Verdict) -> Html {
    let (class, icon) = match verdict {
        Verdict::Safe => ("clean", Icon::CLEAN),
        Verdict::Unsure => ("unsure", Icon::UNSURE),
        Verdict::Wrong => ("error", Icon::ERROR),
    };
    named(class, verdict.name(), icon)
}

fn named(class: &'static str, name: &'static str, icon: Icon) -> Html {
    html! { <span {class} role="img" aria-label={name}>{ icon.html() }</span> }
}
