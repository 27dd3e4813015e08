//! The condition of `--while`: a shell command succeeds.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use tempfile::TempDir;

use crate::cli::Failure;
use crate::reduce::Condition;

/// Ends its own process group once its input closes. That happens however this program ends, so
/// not even an interrupt leaves a command running.
const GUARD: &str = "read _; kill -s KILL -- -$$";
const MAX_QUOTED_LINES: usize = 5;

/// The command sees only a file of ours, so neither the input's name nor its text reach the shell.
pub struct Succeeds {
    /// How many runs reached the timeout.
    pub stopped: usize,
    line: String,
    timeout: Duration,
    file: PathBuf,
    directory: TempDir,
}

impl Succeeds {
    /// Fails unless the command succeeds on `text`, and for something that `text` holds.
    pub fn on(command: &str, timeout: Duration, text: &str) -> Result<Succeeds, Failure> {
        let cannot = |error| Failure::usage(format!("cannot run the command: {error}"));
        let directory = TempDir::with_prefix("statepoint-").map_err(cannot)?;
        let file = directory.path().join("candidate.ll");
        let path = file.to_string_lossy();
        let line = command.replace("{}", &shlex::try_quote(&path).expect("a path holds no NUL"));
        let mut condition = Succeeds { stopped: 0, line, timeout, file, directory };
        let complaint = condition.complaint(text).map_err(cannot)?;
        complaint.map_or(Ok(condition), |complaint| Err(Failure::usage(complaint)))
    }

    /// Why the command cannot guide a reduction of `text`, with the start of what it said.
    fn complaint(&mut self, text: &str) -> io::Result<Option<String>> {
        let log = self.directory.path().join("messages");
        let complaint = match self.run(text, File::create(&log)?.into())? {
            None => format!(
                "the command did not end within {} s on the input, and was stopped. \
                 --timeout allows longer",
                self.timeout.as_secs_f64()
            ),
            Some(status) if !status.success() => format!(
                "the command must succeed on the input, but ended with {status}. \
                 To keep it failing, begin it with `!`"
            ),
            Some(_) if self.holds("") => {
                "the command also succeeds on an empty file, so nothing would be left. \
                 Check that its program exists, and make it look for the message that you mean"
                    .into()
            }
            Some(_) => return Ok(None),
        };
        let said = fs::read(log)?;
        let said = String::from_utf8_lossy(&said);
        let said = said.lines().take(MAX_QUOTED_LINES);
        Ok(Some(said.fold(complaint, |all, line| all + "\n" + line)))
    }

    /// `None` if it reached the timeout. Either way, all that it started is ended.
    fn run(&mut self, text: &str, messages: Stdio) -> io::Result<Option<ExitStatus>> {
        fs::write(&self.file, text)?;
        let mut guard = shell(GUARD, None).stdin(Stdio::piped()).spawn()?;
        let mut command = shell(&self.line, Some(&guard)).stderr(messages).spawn()?;
        let (ended, ending) = mpsc::channel();
        std::thread::spawn(move || ended.send(command.wait()));
        let status = ending.recv_timeout(self.timeout).ok();
        // Waiting closes its input first.
        guard.wait()?;
        self.stopped += usize::from(status.is_none());
        status.transpose()
    }
}

/// In the process group of `leader`, or else in a new one.
#[cfg_attr(not(unix), expect(unused_variables))]
fn shell(line: &str, leader: Option<&Child>) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(
        &mut shell,
        leader.map_or(0, |leader| leader.id().cast_signed()),
    );
    shell
}

impl Condition for Succeeds {
    fn holds(&mut self, text: &str) -> bool {
        matches!(self.run(text, Stdio::null()), Ok(Some(status)) if status.success())
    }
}
