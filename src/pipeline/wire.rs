//! Turns the engine's diagnostics, placed by bytes, into wire types.

use crate::api;
use crate::diagnostic::{Diagnostic, Label, Role, Severity};
use crate::ir::Module;
use crate::source::{LineIndex, Span};

pub struct Locator<'a> {
    pub lines: LineIndex<'a>,
    /// In the order of the text.
    functions: Vec<(Span, &'a str)>,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str, module: &'a Module) -> Self {
        let written = module.functions.values().filter(|function| !function.span.is_empty());
        let mut functions: Vec<_> =
            written.map(|function| (function.span, &module.symbols[function.name])).collect();
        functions.sort_by_cached_key(|(span, _)| span.start);
        Locator { lines: LineIndex::new(text), functions }
    }

    pub fn place(&self, span: Span) -> api::Place {
        let at = self.lines.line_column(span.start);
        let (start, end) = (self.lines.to_utf16(span.start), self.lines.to_utf16(span.end));
        api::Place { line: at.line, column: at.column, start, end }
    }

    fn function_at(&self, offset: u32) -> Option<&'a str> {
        let started = self.functions.partition_point(|(span, _)| span.start <= offset);
        self.functions[..started]
            .last()
            .filter(|(span, _)| span.touches(offset))
            .map(|found| found.1)
    }

    pub fn label(&self, label: Label) -> api::Label {
        api::Label {
            role: match label.role {
                Role::Use => api::Role::Use,
                Role::Definition => api::Role::Definition,
                Role::Safepoint => api::Role::Safepoint,
                Role::Other => api::Role::Other,
            },
            message: label.message,
            place: self.place(label.span),
        }
    }

    pub fn diagnostic(&self, diagnostic: Diagnostic) -> api::Diagnostic {
        let labels = diagnostic.labels.into_iter().map(|label| self.label(label));
        let fixes = diagnostic.fixes.into_iter().map(|fix| api::Fix {
            title: fix.title,
            edits: (fix.edits.into_iter())
                .map(|edit| api::Edit {
                    place: self.place(edit.span),
                    replacement: edit.replacement,
                })
                .collect(),
        });
        api::Diagnostic {
            code: diagnostic.code.name().to_owned(),
            severity: match diagnostic.severity {
                Severity::Error => api::Severity::Error,
                Severity::Warning => api::Severity::Warning,
                Severity::Note => api::Severity::Note,
            },
            message: diagnostic.message,
            place: self.place(diagnostic.span),
            function: self.function_at(diagnostic.span.start).map(str::to_owned),
            labels: labels.collect(),
            help: diagnostic.help,
            fixes: fixes.collect(),
        }
    }
}
