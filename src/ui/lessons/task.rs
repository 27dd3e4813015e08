//! A lesson's task: its goals, checked as one types, its hint and its solution.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use crate::api::Goal;
use crate::ui::documents::lessons::Lesson;
use crate::ui::playground::{use_playground, use_selected};
use crate::ui::requests::{Worker, use_answer};
use crate::ui::widgets::{Icon, prose};

#[derive(PartialEq, Properties)]
pub struct TaskProps {
    pub lesson: Rc<Lesson>,
    /// The label and the action of the button that follows success.
    pub onward: (String, Callback<MouseEvent>),
    /// Where the lesson hides the code.
    pub show_code: Callback<MouseEvent>,
}

#[component]
pub fn Task(TaskProps { lesson, onward, show_code }: &TaskProps) -> Html {
    let playground = use_playground();
    let has_own_settings =
        *use_selected(|state| state.version.settings.clone()) != lesson.rubric.settings;
    let answer = use_answer(Worker::Shared, Some(lesson.rubric.clone()));
    let is_solved = answer.reply.as_ref().is_some_and(|all| all.iter().all(Option::is_none));
    use_effect_with((lesson.clone(), is_solved), |(lesson, is_solved)| {
        if *is_solved {
            lesson.mark_solved();
        }
    });
    let load = |text: &String, message: &'static str| {
        let text = text.clone();
        playground.callback(move |playground, _| playground.replace_text(text.as_str(), message))
    };
    let state = match (answer.is_pending, is_solved) {
        (true, _) => "busy",
        (false, true) => "solved",
        (false, false) => "open",
    };
    let goals = lesson.rubric.goals.iter().enumerate();
    let goals =
        goals.map(|(index, it)| goal(it, answer.reply.as_ref().and_then(|all| all.get(index))));
    html! {
        <section class={classes!("task", is_solved.then_some("solved"))} aria-label="Task" data-testid="task" data-state={state}>
            <header>
                <h3 aria-live="polite">{ if is_solved { "Solved" } else { "Your turn" } }</h3>
                <button class="button" onclick={load(&lesson.start, "The lesson's code is back as it was.")}>{ "Start over" }</button>
            </header>
            { lesson.exercise.as_ref().map_or_else(|| rendered(&lesson.task), |it| as_typed(&it.task)) }
            <ul class="goals" aria-label="Goals">{ for goals }</ul>
            if has_own_settings {
                <p class="aside">{ "Goals are checked with the lesson's settings, not with yours." }</p>
            }
            if is_solved {
                <button class="button primary" onclick={&onward.1}>{ &onward.0 }</button>
            } else {
                <button class="button primary to-code" onclick={show_code}>{ "Go to the code" }</button>
            }
            if let Some(exercise) = &lesson.exercise {
                if !exercise.hint.is_empty() { { hint(as_typed(&exercise.hint)) } }
            } else {
                { hint(rendered(&lesson.hint)) }
                <details ontoggle={show_opened}>
                    <summary>{ "Solution" }</summary>
                    { rendered(&lesson.explanation) }
                    <button class="button outlined" onclick={load(&lesson.rubric.solution, "The solution is in the editor.")}>
                        { "Put it in the editor" }
                    </button>
                </details>
            }
        </section>
    }
}

pub fn rendered(markup: &str) -> Html {
    html! { <div class="prose">{ Html::from_html_unchecked(markup.to_owned().into()) }</div> }
}

/// Words from a link, which are never markup.
fn as_typed(words: &str) -> Html {
    html! { <p class="prose as-typed">{ prose(words) }</p> }
}

fn hint(contents: Html) -> Html {
    html! { <details ontoggle={show_opened}><summary>{ "Hint" }</summary>{ contents }</details> }
}

fn show_opened(event: Event) {
    let details = event.target_unchecked_into::<Element>();
    if details.has_attribute("open") {
        details.scroll_into_view_with_bool(false);
    }
}

/// `complaint` is `None` until the first answer.
fn goal(goal: &Goal, complaint: Option<&Option<String>>) -> Html {
    let is_met = complaint == Some(&None);
    let (icon, label) = if is_met { (Icon::CLEAN, "Met") } else { (Icon::PENDING, "Not met") };
    html! {
        <li class={classes!(is_met.then_some("met"))}>
            <span role="img" aria-label={label}>{ icon.html() }</span>
            <span>
                { prose(&goal.text) }
                if let Some(Some(why)) = complaint { <small>{ prose(why) }</small> }
            </span>
        </li>
    }
}
