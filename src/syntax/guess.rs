//! What a snippet leaves out that could hide a fault.

/// Declaring a missing callee, wrapping loose instructions and supplying arguments are not among
/// these: each takes the worst case, or leaves the code that is shown as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Guess {
    OmittedLines,
    OmittedOperands,
    MissingEnd,
    MissingAttributes,
    MissingStatepoint,
    MissingType,
}

impl Guess {
    /// What is not known at its place, as a clause.
    pub fn describe(self) -> &'static str {
        match self {
            Guess::OmittedLines => "lines are left out here",
            Guess::OmittedOperands => "a part of this instruction is left out",
            Guess::MissingEnd => "the function breaks off here",
            Guess::MissingAttributes => "the attributes that apply here are not shown",
            Guess::MissingStatepoint => "the statepoint that this token comes from is not shown",
            Guess::MissingType => "the type of this value is not shown, and may hold GC pointers",
        }
    }
}
