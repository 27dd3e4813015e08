//! Ways out of the page for a module: links, reports, tests, files and drafts.

mod deliver;
mod drafts;
mod export;
mod full_page;
mod menu;
mod saving;

pub use deliver::download_text;
pub use drafts::DraftsMenu;
pub use export::{ExportButtons, ExportKind, ReportButton};
pub use full_page::FullPageLink;
pub use menu::ShareMenu;
pub use saving::use_saving;
