//! Ways out of the page for a module: links, reports, tests, files and drafts.

mod deliver;
mod drafts;
mod export;
mod menu;

pub use drafts::{DraftsMenu, use_draft_saving};
pub use export::{ExportButtons, ExportKind, ReportButton};
pub use menu::ShareMenu;
