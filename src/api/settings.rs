//! All that changes a result, other than the text.

use serde::{Deserialize, Serialize};

/// Which safepoint verifier judges pointers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rules {
    /// Tracks generations, follows the function's strategy, and looks for roots that are hidden.
    #[default]
    Precise,
    /// The verdicts of LLVM's `verify<safepoint-ir>`, false alarms and misses included.
    Llvm,
}

/// Start from `Settings::default()`, which is what `opt` 22 does, and change fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Settings {
    pub rules: Rules,
    /// Promote stack slots to SSA values before the rewrite.
    pub mem2reg: bool,
    /// Place safepoint polls before the rewrite, as `place-safepoints` does.
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub polls: bool,
    /// Warn of each cycle that can run without end and without a safepoint.
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub require_polls: bool,
    /// Judge the text as final IR: leave out the rewrite, and the passes before it.
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub as_written: bool,
    /// `-spp-rematerialization-threshold`
    pub remat_threshold: u32,
    /// `-rs4gc-remat-derived-at-uses`
    pub remat_at_uses: bool,
    /// `-rs4gc-allow-statepoint-with-no-deopt-info`
    pub allow_no_deopt: bool,
    /// GC strategies, each written as in a comment: `toy-lang addrspaces=1,3`.
    pub strategies: Vec<String>,
}

impl Settings {
    /// No pass runs on what is judged as written.
    #[cfg(any(feature = "app", feature = "engine"))]
    pub(crate) fn in_effect(&self) -> Settings {
        let [mem2reg, polls] = [self.mem2reg, self.polls].map(|is_on| is_on && !self.as_written);
        Settings { mem2reg, polls, ..self.clone() }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            rules: Rules::Precise,
            mem2reg: false,
            polls: false,
            require_polls: false,
            as_written: false,
            remat_threshold: 6,
            remat_at_uses: true,
            allow_no_deopt: true,
            strategies: Vec::new(),
        }
    }
}
