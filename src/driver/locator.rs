//! Turns the engine's diagnostics, placed by bytes, into wire types.

use super::Session;
use super::debug_info::DebugInfo;
use crate::api;
use crate::diagnostic::{Diagnostic, Edit, Fix, Label, Role, Severity};
use crate::source::{LineIndex, Span};

pub struct Locator<'a> {
    pub lines: LineIndex<'a>,
    session: &'a Session,
    debug_info: DebugInfo,
}

impl Session {
    pub fn locator(&self) -> Locator<'_> {
        Locator {
            lines: LineIndex::new(&self.text),
            session: self,
            debug_info: DebugInfo::default(),
        }
    }
}

impl Locator<'_> {
    pub fn place(&self, span: Span) -> api::Place {
        let at = self.lines.line_column(span.start);
        let (start, end) = (self.lines.to_utf16(span.start), self.lines.to_utf16(span.end));
        let above = self.file_at(span.start).map_or(0, |(_, file)| self.lines.line(file.start) - 1);
        api::Place { line: at.line - above, column: at.column, start, end }
    }

    pub fn debug(&self, span: Span) -> Option<api::DebugLocation> {
        self.debug_info.at(self.session, span)
    }

    fn file_at(&self, offset: u32) -> Option<&(String, Span)> {
        self.session.files.iter().rfind(|(_, file)| file.start <= offset)
    }

    /// "line 7", with its file if there are several.
    pub fn line_phrase(&self, span: Span) -> String {
        let file = self.file_at(span.start).map(|(name, _)| format!(" of {name}"));
        format!("line {}{}", self.place(span).line, file.unwrap_or_default())
    }

    pub fn label(&self, Label { role, step, span, message }: Label) -> api::Label {
        let role = match role {
            Role::Use => api::Role::Use,
            Role::Definition => api::Role::Definition,
            Role::Safepoint => api::Role::Safepoint,
            Role::Other => api::Role::Other,
        };
        api::Label { role, step, message, place: self.place(span), debug: self.debug(span) }
    }

    pub fn diagnostic(&self, diagnostic: Diagnostic) -> api::Diagnostic {
        let labels = Vec::from_iter(diagnostic.labels.into_iter().map(|label| self.label(label)));
        let debug = self.debug(diagnostic.span).map(|debug| debug.named_by(&labels));
        let edit = |Edit { span, replacement }| api::Edit { place: self.place(span), replacement };
        let fix =
            |Fix { title, edits }| api::Fix { title, edits: edits.into_iter().map(edit).collect() };
        let module = &self.session.module;
        let function = self.session.outline().at(module, diagnostic.span.start);
        api::Diagnostic {
            code: diagnostic.code.name().to_owned(),
            severity: match diagnostic.severity {
                Severity::Error => api::Severity::Error,
                Severity::Warning => api::Severity::Warning,
                Severity::Note => api::Severity::Note,
            },
            unsure: diagnostic.is_unsure,
            message: diagnostic.message,
            place: self.place(diagnostic.span),
            function: function.map(|function| module.symbols[function.name].to_owned()),
            module: module.unit_name(module.unit_at(diagnostic.span.start)),
            debug,
            labels,
            example: diagnostic
                .example
                .and_then(crate::syntax::llvm_error_example)
                .map(String::from),
            help: diagnostic.help,
            fixes: diagnostic.fixes.into_iter().map(fix).collect(),
        }
    }
}
