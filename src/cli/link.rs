//! `statepoint link`

use std::path::{Path, PathBuf};

use super::settings::SettingFlags;
use super::{Exit, Failure, files, render};
use crate::driver::Limits;
use crate::share::link::{self, Header, LOCAL_BASE, PORTABLE_LENGTH};
use crate::share::opt::{own_flags, quoted};

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM IR, whole or as pasted; - is standard input
    #[arg(required_unless_present = "decode")]
    file: Option<PathBuf>,
    /// Print the text that a link holds; - reads the link from standard input
    #[arg(long, value_name = "URL", exclusive = true)]
    decode: Option<String>,
    #[command(flatten)]
    view: ViewFlags,
}

/// Where a link leads, and what it shows there.
#[derive(clap::Args)]
pub struct ViewFlags {
    /// The address of the page that the link opens
    #[arg(long, value_name = "URL", default_value = LOCAL_BASE)]
    pub base: String,
    /// The function that the link shows
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// The panel that the link opens, such as graph
    #[arg(long, value_name = "NAME")]
    panel: Option<String>,
    #[command(flatten)]
    pub settings: SettingFlags,
}

impl ViewFlags {
    pub fn header(&self) -> Header {
        let function = self.function.as_ref().map(|name| name.trim_start_matches('@').to_owned());
        Header { settings: self.settings.settings(), function, panel: self.panel.clone() }
    }
}

pub fn run(Arguments { file, decode, view }: Arguments) -> Result<Exit, Failure> {
    match decode {
        Some(address) if address == "-" => open(&files::read(Path::new("-"))?)?,
        Some(address) => open(&address)?,
        None => make(&files::read(&file.unwrap_or_default())?, &view)?,
    }
    Ok(Exit::Clean)
}

fn make(source: &str, view: &ViewFlags) -> Result<(), Failure> {
    let link = link::encode(&view.base, &view.header(), source);
    files::print(&format!("{link}\n"))?;
    if source.len() > Limits::PAGE.input_bytes {
        render::note(&format!("the page will not open this link: {}", Limits::PAGE.too_large()));
    } else if link.len() > PORTABLE_LENGTH {
        render::note(&format!(
            "at {} characters, this link is too long for an issue tracker; `statepoint reduce` shrinks the module",
            link.len()
        ));
    }
    Ok(())
}

fn open(address: &str) -> Result<(), Failure> {
    let (header, source) = link::decode(address, Limits::COMMAND_LINE.input_bytes)
        .map_err(|why| Failure::usage(format!("this link {why}")))?;
    files::print(&source)?;
    let named = [("function", &header.function), ("panel", &header.panel)].into_iter();
    let named =
        named.filter_map(|(flag, name)| Some(format!(" --{flag}={}", quoted(name.as_ref()?))));
    let flags = own_flags(&header.settings) + &named.collect::<String>();
    if !flags.is_empty() {
        render::note(&format!("the link also holds{flags}"));
    }
    Ok(())
}
