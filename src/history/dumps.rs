//! Cuts a log into its dumps, holding one at a time.

use super::banner::{self, Banner};
use crate::driver::Limits;

/// Hands all of a log's text to its argument, in pieces of any size, each time that it is called.
pub type Log<'a> = &'a mut dyn FnMut(&mut dyn FnMut(&str)) -> Result<(), String>;

pub struct Dump {
    pub banner: Banner,
    /// Of its banner, from 1.
    pub line: u64,
    /// Empty for machine code.
    pub text: String,
    pub is_machine_code: bool,
}

struct Splitter<'a> {
    visit: &'a mut dyn FnMut(Dump),
    open: Option<Dump>,
    has_begun: bool,
    margin: usize,
    line: u64,
}

pub fn read(log: Log, limits: Limits, visit: &mut dyn FnMut(Dump)) -> Result<(), String> {
    let mut splitter = Splitter { visit, open: None, has_begun: false, margin: 0, line: 0 };
    let (mut partial, mut is_too_large) = (String::new(), false);
    log(&mut |piece| {
        let held = partial.len() + splitter.open.as_ref().map_or(0, |dump| dump.text.len());
        is_too_large |= held > limits.input_bytes;
        if is_too_large {
            return;
        }
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', piece.as_bytes()) {
            match partial.is_empty() {
                true => splitter.take(&piece[start..end]),
                false => splitter.take(&(std::mem::take(&mut partial) + &piece[start..end])),
            }
            start = end + 1;
        }
        partial += &piece[start..];
    })?;
    if is_too_large {
        return Err(format!(
            "one of its dumps is larger than the limit of {} MiB",
            limits.input_bytes >> 20
        ));
    }
    splitter.take(&partial);
    splitter.begin(None);
    Ok(())
}

impl Splitter<'_> {
    fn take(&mut self, line: &str) {
        self.line += 1;
        let line = line.trim_end_matches('\r');
        let code = match banner::read(line) {
            Some(found) => {
                (self.margin, self.has_begun) = (found.margin, true);
                self.begin(found.banner);
                found.rest
            }
            None => line.get(self.margin..).unwrap_or_default(),
        };
        // The tool's own output, where both of its streams went into the log.
        let is_taken = self.open.as_ref().is_none_or(|it| it.is_machine_code || it.text.len() > 1);
        if self.has_begun && is_taken && code.starts_with("; ModuleID = ") {
            self.begin(Some(Banner::default()));
        }
        let Some(dump) = &mut self.open else { return };
        dump.is_machine_code |= code.starts_with("# Machine code for ");
        if !dump.is_machine_code {
            dump.text.extend([code, "\n"]);
        }
    }

    fn begin(&mut self, banner: Option<Banner>) {
        let (line, text) = (self.line, String::new());
        let next = banner.map(|banner| Dump { banner, line, text, is_machine_code: false });
        if let Some(dump) = std::mem::replace(&mut self.open, next) {
            (self.visit)(dump);
        }
    }
}
