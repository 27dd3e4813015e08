//! What a run has printed, its calls and its roots. Each is left out while it says nothing.

use yew::prelude::*;

use crate::api::StackFrame;
use crate::api::page::Moment;
use crate::ui::playground::Playground;
use crate::ui::widgets::source_line;

pub fn machine_state(
    playground: &Playground,
    Moment { output, stack, roots, .. }: &Moment,
) -> Html {
    let call = |&StackFrame { ref function, place, ref debug }: &StackFrame| {
        let onclick = playground.callback(move |playground, _| playground.jump_to(place.into()));
        html! {
            <li><button {onclick}><code>{ format!("@{function}") }</code><span>{ format!("line {}", place.line) }{ source_line(debug) }</span></button></li>
        }
    };
    html! {
        <>
            if !output.is_empty() {
                <section class="run-state" data-testid="run-output">
                    <h3>{ "Output" }</h3>
                    <div class="printed" tabindex="0" role="group" aria-label="Output"><pre>{ output }</pre></div>
                </section>
            }
            if stack.len() > 1 {
                <section class="run-state" data-testid="run-stack">
                    <h3>{ "Call stack" }</h3>
                    <ol>{ for stack.iter().map(call) }</ol>
                </section>
            }
            if !roots.is_empty() {
                <section class="run-state" data-testid="run-roots">
                    <h3>{ "Roots" }</h3>
                    <ul>
                        for (place, held) in roots {
                            <li><code>{ place }</code><span>{ held }</span></li>
                        }
                    </ul>
                </section>
            }
        </>
    }
}
