//! Which reply each request has.

use super::*;
use crate::api::run::Setup;
use crate::api::{Edit, Fix, Rubric};

/// The requests that the starter, the small build of the engine, answers.
#[cfg(feature = "app")]
pub const FIRST_RESULT: [&str; 2] = [Check::KIND, Show::KIND];

/// Each row is a request and its reply.
macro_rules! requests {
    ($($request:ty => $reply:ty;)*) => {$(
        impl Request for $request {
            const KIND: &str = stringify!($request);
            type Reply = $reply;
        }
    )*};
}

requests! {
    Check => Checked;
    ExplainCode => Option<CodeExplanation>;
    // The error says why `opt` would refuse the module.
    Tidy => Result<String, String>;
    // The error says what is wrong with the form.
    EditStrategy => Result<Edit, String>;
    // For each goal that is not met, why, with IR in backticks.
    Rubric => Vec<Option<String>>;
    // Those after which each goal that is met now still is.
    VetFixes => Vec<Fix>;
    // Or why there is nothing to run.
    Summarize => Result<Summary, String>;
    Seek => Option<Moment>;
    FindWitness => Option<Setup>;
    Share => Links;
    // The link, or what is wrong with the form.
    MakeExercise => Result<String, String>;
    DrawGraph => Option<GraphDrawing>;
    DrawHeap => HeapDrawing;
    // Fails with a sentence for the user.
    Export => Result<Exported, String>;
    // The same.
    Reduce => Result<Reduction, String>;
    // Fails with a clause about the log.
    ReadLog => Result<LogView, String>;
    Show => View;
    ShowRecord => RecordView;
    // The most particular first, and last the function.
    inspect::Inspect => Vec<inspect::Card>;
    // Fails with the reason why there is no graph.
    inspect::Draw => Result<inspect::Graph, inspect::Prose>;
    // One for each of `Stage::all`, or none if there is no function.
    inspect::CountChanges => Vec<inspect::Tally>;
}
