//! The engine as the page sees it, inside a Web Worker.

pub fn serve() {}
