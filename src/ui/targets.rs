//! Between the cursor and the engine's explanations: what to ask about, and where links lead.

use yew::prelude::*;

use super::editors::Pane;
use super::playground::{Cursor, Playground, Spot};
use crate::api::page::inspect::{Badge, Piece, Prose, Target};

impl Playground {
    /// What the cursor is on or, until it has been placed, the function in view.
    pub fn target(&self) -> Target {
        let Some(Cursor { pane, spot, local }) = self.cursor() else {
            let header = self.function().map(|function| Spot::from(function.place).source);
            return Target { source: header.unwrap_or_default(), ..Target::default() };
        };
        Target { source: spot.source, in_output: pane == Pane::After, inst: spot.inst, local }
    }

    /// Makes `target` what the cursor is on, and brings it into sight.
    pub fn follow(&self, Target { source, in_output, inst, local }: Target) {
        let (pane, spot) =
            (if in_output { Pane::After } else { Pane::Before }, Spot { source, inst });
        let is_shown = inst.is_none() || self.view.rows.iter().any(|row| row.inst == inst);
        self.jump_to(spot);
        self.update(move |state| {
            (state.cursor, state.tab) = (Some(Cursor { pane, spot, local }), pane);
            // It may be made by a later stage than the one that is shown.
            state.show.stage = state.show.stage.filter(|_| is_shown);
        });
    }
}

/// Sentences whose names and lines can be clicked.
pub fn linked(prose: &Prose, follow: &Callback<Target>) -> Html {
    let piece = |Piece { text, is_code, link }: &Piece| {
        let text = if *is_code { html!(<code>{ text }</code>) } else { text.into() };
        match *link {
            Some(target) => {
                // Not a button, which could not break across lines as words do.
                let onclick = follow.reform(move |click: MouseEvent| {
                    click.prevent_default();
                    target
                });
                html!(<a class="link" href="#" {onclick}>{ text }</a>)
            }
            None => text,
        }
    };
    prose.0.iter().map(piece).collect()
}

pub fn hue_class(badge: &Badge) -> String {
    format!("hue-{}", <&str>::from(badge.hue))
}
