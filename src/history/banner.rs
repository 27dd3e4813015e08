//! The line that stands before each dump, in all its spellings.

const MARK: &str = "*** IR ";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum When {
    #[default]
    Before,
    After,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Banner {
    pub when: When,
    /// As the log spells it. Empty for the dump at the start.
    pub pass: String,
    /// What the pass ran on. The old pass manager does not say.
    pub unit: String,
}

#[derive(Debug, PartialEq)]
pub struct BannerLine<'a> {
    /// `None` if no dump follows, as after a pass that changed nothing.
    pub banner: Option<Banner>,
    /// The bytes that a logger has put before each line, such as the time.
    pub margin: usize,
    /// The old pass manager may begin a dump on the line of its banner.
    pub rest: &'a str,
}

pub fn read(line: &str) -> Option<BannerLine<'_>> {
    memchr::memchr(b'*', line.as_bytes())?;
    let (before, after) = line.split_once(MARK).filter(|(before, _)| !before.contains('"'))?;
    let (title, rest) = after.split_once(" ***")?;
    let margin = before.strip_suffix("; ").or(before.strip_suffix("# ")).unwrap_or(before).len();
    let has_code = rest.starts_with("define ") || rest.starts_with(';');
    let (banner, rest) = (banner(title), if has_code { rest } else { "" });
    Some(BannerLine { banner, margin, rest })
}

fn banner(title: &str) -> Option<Banner> {
    const WITHOUT_DUMP: [&str; 3] = ["because no change", " filtered out", " (invalidated)"];
    let title = title.strip_prefix("Dump ")?;
    let (when, subject) = match title.split_once(' ')? {
        _ if WITHOUT_DUMP.iter().any(|ending| title.ends_with(ending)) => return None,
        ("At", _) => return Some(Banner::default()),
        ("Before", subject) => (When::Before, subject),
        ("After", subject) => (When::After, subject),
        _ => return None,
    };
    // The old pass manager's names are prose, which may have an "on" of its own.
    let is_name = |pass: &str| !pass.contains(' ') || pass.ends_with(['>', ')']);
    let named = subject.split_once(" on ").filter(|(pass, _)| is_name(pass));
    let (pass, unit) = named.unwrap_or((subject, ""));
    Some(Banner { when, pass: pass.into(), unit: unit.into() })
}
