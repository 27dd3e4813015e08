//! The flags that all commands but `opt` share.

use std::path::{Path, PathBuf};

use clap::ArgAction;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Failure, files};
use crate::api::{Rules, Settings};
use crate::driver::{Limits, Session};
use crate::strategy::Strategy;

#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct SettingFlags {
    /// Which safepoint verifier judges pointers
    #[arg(long, default_value = "precise", value_parser = rules())]
    rules: Rules,
    /// Define a GC strategy, as in 'toy-lang addrspaces=1,3'
    #[arg(long = "strategy", value_name = "DEFINITION", value_parser = strategy)]
    strategies: Vec<String>,
    /// Promote stack slots to SSA values before the rewrite
    #[arg(long)]
    mem2reg: bool,
    /// Place safepoint polls, after --mem2reg and before the rewrite
    #[arg(long)]
    polls: bool,
    /// Warn of each cycle that can run without end and without a safepoint
    #[arg(long)]
    require_polls: bool,
    /// Take the text for final IR, and run no pass on it
    #[arg(long)]
    as_written: bool,
    /// Compute a derived pointer again if that costs less than this
    #[arg(long, value_name = "N", default_value_t = Settings::default().remat_threshold)]
    spp_rematerialization_threshold: u32,
    /// Compute a derived pointer again at its uses, where they are few
    #[arg(long, value_name = "BOOL", default_value_t = true, action = ArgAction::Set)]
    rs4gc_remat_derived_at_uses: bool,
    /// Wrap calls that have no "deopt" bundle
    #[arg(long, value_name = "BOOL", default_value_t = true, action = ArgAction::Set)]
    rs4gc_allow_statepoint_with_no_deopt_info: bool,
    /// Refuse a rewrite that needs more relocates than this
    #[arg(long, value_name = "N", default_value_t = Limits::COMMAND_LINE.relocates_in_module)]
    max_relocates: u64,
}

fn rules() -> impl TypedValueParser<Value = Rules> {
    PossibleValuesParser::new(["precise", "llvm"])
        .map(|name| if name == "llvm" { Rules::Llvm } else { Rules::Precise })
}

pub fn strategy(definition: &str) -> Result<String, String> {
    Strategy::parse(definition).map(|_| definition.to_owned())
}

impl SettingFlags {
    pub fn settings(&self) -> Settings {
        Settings {
            rules: self.rules,
            mem2reg: self.mem2reg,
            polls: self.polls,
            require_polls: self.require_polls,
            as_written: self.as_written,
            remat_threshold: self.spp_rematerialization_threshold,
            remat_at_uses: self.rs4gc_remat_derived_at_uses,
            allow_no_deopt: self.rs4gc_allow_statepoint_with_no_deopt_info,
            strategies: self.strategies.clone(),
        }
    }

    pub fn limits(&self) -> Limits {
        Limits::of_command_line(self.max_relocates)
    }

    /// Several files are one program.
    pub fn open_program(&self, paths: &[PathBuf]) -> Result<Session, Failure> {
        if let [only] = paths {
            return self.open(only);
        }
        let read = |path: &PathBuf| Ok((files::display(path).into_owned(), files::read(path)?));
        let files = paths.iter().map(read).collect::<Result<_, Failure>>()?;
        Ok(Session::of_files(files, &self.settings(), self.limits()))
    }

    pub fn open(&self, path: &Path) -> Result<Session, Failure> {
        let limits = self.limits();
        Ok(match files::read_within_limit(path)? {
            Some(text) => Session::new(text, &self.settings(), limits),
            None => Session::too_large(&self.settings(), limits),
        })
    }
}
