//! Ways out of the page for a module: links, reports, tests, files and drafts.

mod deliver;
mod drafts;
mod embed;
mod export;
mod full_page;
mod link_field;
mod menu;
mod saving;
mod view;

pub use deliver::download_text;
pub use drafts::DraftsMenu;
pub use export::{ExportButtons, ExportKind, ReportButton, SavePicture};
pub use full_page::FullPageLink;
pub use link_field::LinkField;
pub use menu::ShareMenu;
pub use saving::use_saving;
pub use view::SHORT_PREAMBLE;
