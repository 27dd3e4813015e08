//! How the page is shown to an audience. It stands in the address, as docs/teaching.md says.

use strum::{EnumString, IntoStaticStr};
use web_sys::UrlSearchParams;

/// In pixels.
pub const SIZES: [u32; 11] = [11, 12, 13, 14, 16, 18, 20, 24, 28, 32, 40];
pub const USUAL_SIZE: u32 = 13;
pub const PRESENTING_SIZE: u32 = 20;

#[derive(Clone, Copy, Default, PartialEq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// What is on the screen. It is never nothing.
#[derive(Clone, Copy, PartialEq)]
pub struct Parts {
    pub before: bool,
    pub after: bool,
    pub panel: bool,
}

impl Parts {
    pub const ALL: Parts = Parts { before: true, after: true, panel: true };

    /// Reads `before,panel`.
    pub fn parse(names: &str) -> Option<Parts> {
        let [before, after, panel] = ["before", "after", "panel"].map(|name| names.contains(name));
        (before || after || panel).then_some(Parts { before, after, panel })
    }

    fn names(self) -> String {
        let all = [(self.before, "before"), (self.after, "after"), (self.panel, "panel")];
        Vec::from_iter(all.iter().filter(|it| it.0).map(|it| it.1)).join(",")
    }
}

/// What is `None` is left to the page, or to the visitor's preferences.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Display {
    pub is_presenting: bool,
    pub parts: Option<Parts>,
    pub hides_answers: bool,
    pub short_types: bool,
    pub theme: Option<Theme>,
    pub size: Option<u32>,
}

impl Display {
    pub fn read(query: &UrlSearchParams) -> Display {
        let size = query.get("size").and_then(|size| size.trim_end_matches("px").parse().ok());
        Display {
            is_presenting: query.has("present"),
            parts: query.get("show").and_then(|names| Parts::parse(&names)),
            hides_answers: query.has("hide"),
            short_types: query.has("short"),
            theme: query.get("theme").and_then(|name| name.parse().ok()),
            size: size.map(|size: u32| size.clamp(SIZES[0], SIZES[SIZES.len() - 1])),
        }
    }

    pub fn write(self, query: &UrlSearchParams) {
        let flag = |is_on: bool| is_on.then(String::new);
        let fields = [
            ("present", flag(self.is_presenting)),
            ("show", self.parts.map(Parts::names)),
            ("hide", flag(self.hides_answers)),
            ("short", flag(self.short_types)),
            ("theme", self.theme.map(|theme| <&str>::from(theme).into())),
            ("size", self.size.map(|size| size.to_string())),
        ];
        for (name, value) in fields {
            value.inspect(|value| query.set(name, value));
        }
    }
}
