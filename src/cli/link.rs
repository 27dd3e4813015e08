//! `statepoint link`

use std::path::{Path, PathBuf};

use super::scene::{self, SceneFlags};
use super::settings::SettingFlags;
use super::{Exit, Failure, exercise, files, render};
use crate::driver::Limits;
use crate::share::link::{self, Header, LOCAL_BASE, PORTABLE_LENGTH};
use crate::share::opt::{own_flags, quoted};

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM IR, whole or as pasted; - is standard input
    #[arg(required_unless_present_any = ["decode", "exercise"])]
    file: Option<PathBuf>,
    /// Print the text that a link holds; - reads the link from standard input
    #[arg(long, value_name = "URL", exclusive = true)]
    decode: Option<String>,
    /// Make a link to the exercise in this lesson's folder. The link holds the solution
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["file", "function", "panel", "SceneFlags", "SettingFlags"])]
    exercise: Option<PathBuf>,
    #[command(flatten)]
    view: ViewFlags,
    #[command(flatten)]
    scene: SceneFlags,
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
        Header {
            settings: self.settings.settings(),
            function,
            panel: self.panel.clone(),
            ..Header::default()
        }
    }
}

pub fn run(Arguments { file, decode, exercise, view, scene }: Arguments) -> Result<Exit, Failure> {
    match (decode, exercise) {
        (Some(address), _) if address == "-" => open(&files::read(Path::new("-"))?)?,
        (Some(address), _) => open(&address)?,
        (None, Some(folder)) => {
            let exercise = exercise::read(&folder)?;
            files::print(&format!("{}\n", link::to_exercise(&view.base, exercise)))?;
            render::note("the link holds the solution, which anyone who has it can read");
        }
        (None, None) => make(&files::read(&file.unwrap_or_default())?, &view, &scene)?,
    }
    Ok(Exit::Clean)
}

/// Whether `text` is a link and nothing else.
fn is_link(text: &str) -> bool {
    let (base, fragment) = text.trim().split_once("#v").unwrap_or_default();
    let is_address = base.is_empty() || base.contains("://") && !base.starts_with(';');
    let version = fragment.split_once('.').map(|(version, _)| version.parse::<u32>());
    is_address && !base.contains(char::is_whitespace) && matches!(version, Some(Ok(_)))
}

/// What messages call an input that may be a link.
pub fn name_of(input: &Path) -> String {
    if is_link(&input.to_string_lossy()) { "the link".into() } else { files::display(input).into() }
}

/// The text of a file, of a link, or of a link in a file. A link also has a header.
pub fn read_input(input: &Path) -> Result<(Option<Header>, String), Failure> {
    let given = input.to_str().filter(|it| is_link(it));
    let text = given.map_or_else(|| files::read(input), |link| Ok(link.to_owned()))?;
    if is_link(&text) {
        decode(&text).map(|(header, it)| (Some(header), it))
    } else {
        Ok((None, text))
    }
}

fn decode(address: &str) -> Result<(Header, String), Failure> {
    link::decode(address, Limits::COMMAND_LINE.input_bytes)
        .map_err(|why| Failure::usage(format!("this link {why}")))
}

fn make(source: &str, view: &ViewFlags, scene: &SceneFlags) -> Result<(), Failure> {
    let mut header = view.header();
    // The page counts a line break as one character.
    scene.apply(&mut header.scene, &source.replace("\r\n", "\n"))?;
    if header.scene.run.is_some() {
        header.panel.get_or_insert("run".into());
    }
    let link = link::encode(&view.base, &header, source);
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
    let (header, source) = decode(address)?;
    files::print(&source)?;
    let named = [("function", &header.function), ("panel", &header.panel)].into_iter();
    let named =
        named.filter_map(|(flag, name)| Some(format!(" --{flag}={}", quoted(name.as_ref()?))));
    let flags = own_flags(&header.settings) + &named.collect::<String>();
    let flags = flags + &scene::flags_of(&header.scene, &source.replace("\r\n", "\n"));
    if header.exercise.is_some() {
        render::note("the link also holds an exercise, which `statepoint grade` takes");
    }
    if !flags.is_empty() {
        render::note(&format!("the link also holds{flags}"));
    }
    Ok(())
}
