//! Command lines that repeat a result.

use crate::api::{Rules, Settings};

/// One run of LLVM's `opt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Run {
    /// The rules that every module must keep.
    Structure,
    Rewrite,
    /// The same, where it is to fail. The rewrite could hide invalid IR from the polls before it.
    FailingRewrite,
    /// The safepoint verifier.
    Pointers {
        after_rewrite: bool,
    },
}

impl Run {
    /// The flags that choose the work, for a shell. None of them holds text of the user's.
    pub fn arguments(self, settings: &Settings) -> String {
        const PRINT_ONLY: &str = " -safepoint-ir-verifier-print-only";
        let settings = &settings.in_effect();
        let first = match (settings.mem2reg, settings.polls) {
            (false, false) => "",
            (true, false) => "function(mem2reg),",
            (false, true) => "function(place-safepoints),",
            (true, true) => "function(mem2reg,place-safepoints),",
        };
        let rewrite = first.to_owned()
            + if settings.as_written { "verify" } else { "rewrite-statepoints-for-gc" };
        let (passes, flags) = match self {
            Run::Structure => ("verify".into(), String::new()),
            Run::FailingRewrite if settings.polls => {
                (rewrite, rewrite_flags(settings, "-") + " -verify-each")
            }
            Run::Rewrite | Run::FailingRewrite => (rewrite, rewrite_flags(settings, "-")),
            Run::Pointers { after_rewrite: false } => {
                ("verify<safepoint-ir>".into(), PRINT_ONLY.into())
            }
            Run::Pointers { after_rewrite: true } => {
                (rewrite + ",verify<safepoint-ir>", rewrite_flags(settings, "-") + PRINT_ONLY)
            }
        };
        format!("-passes={}{flags}", quoted(&passes))
    }

    /// The whole command but for its input.
    pub fn command(self, settings: &Settings) -> String {
        let output = if matches!(self, Run::Rewrite | Run::FailingRewrite) {
            "-S"
        } else {
            "-disable-output"
        };
        format!("opt {output} {}", self.arguments(settings))
    }
}

/// The flags that give the `statepoint` command these settings, each after a space.
pub fn own_flags(settings: &Settings) -> String {
    let switches = [
        (settings.rules == Rules::Llvm, " --rules llvm"),
        (settings.mem2reg, " --mem2reg"),
        (settings.as_written, " --as-written"),
        (settings.polls, " --polls"),
        (settings.require_polls, " --require-polls"),
    ];
    let switches =
        switches.into_iter().filter(|&(is_on, _)| is_on).map(|(_, flag)| flag.to_owned());
    let strategies = settings.strategies.iter().map(|text| format!(" --strategy={}", quoted(text)));
    switches.chain(strategies).chain([rewrite_flags(settings, "--")]).collect()
}

fn rewrite_flags(settings: &Settings, dashes: &str) -> String {
    let values = |settings: &Settings| {
        [
            format!("spp-rematerialization-threshold={}", settings.remat_threshold),
            format!("rs4gc-remat-derived-at-uses={}", settings.remat_at_uses),
            format!("rs4gc-allow-statepoint-with-no-deopt-info={}", settings.allow_no_deopt),
        ]
    };
    let defaults = values(&Settings::default());
    let changed = values(settings).into_iter().filter(|flag| !defaults.contains(flag));
    changed.map(|flag| format!(" {dashes}{flag}")).collect()
}

/// `text` as one word of a POSIX shell.
pub fn quoted(text: &str) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    quoter.quote(text).expect("only a NUL could be refused").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_changed_settings_become_flags() {
        let usual = Settings::default();
        assert_eq!(Run::Rewrite.command(&usual), "opt -S -passes=rewrite-statepoints-for-gc");
        let changed = Settings { mem2reg: true, remat_threshold: 0, ..usual };
        assert_eq!(
            Run::Rewrite.arguments(&changed),
            "-passes='function(mem2reg),rewrite-statepoints-for-gc' -spp-rematerialization-threshold=0"
        );
        assert_eq!(own_flags(&changed), " --mem2reg --spp-rematerialization-threshold=0");
        let polled = Settings { polls: true, require_polls: true, ..Settings::default() };
        assert_eq!(
            Run::Rewrite.arguments(&polled),
            "-passes='function(place-safepoints),rewrite-statepoints-for-gc'"
        );
        assert_eq!(own_flags(&polled), " --polls --require-polls");
    }

    #[cfg(unix)]
    #[test]
    fn a_shell_reads_a_hostile_strategy_as_one_word() {
        let strategy = "\"it's `echo a` $(echo b); $HOME * \\\n\" addrspaces=1";
        let settings = Settings { strategies: vec![strategy.into()], ..Settings::default() };
        let script = format!("printf '[%s]'{}", own_flags(&settings));
        let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), format!("[--strategy={strategy}]"));
    }
}
