//! Tells two versions of some loose instructions from one run of them with remarks between.

use rustc_hash::FxHashSet;

use super::lines::{Class, Line, is_heading};

/// Marks the line that stands between two versions as a divider.
pub fn separate(lines: &[Line], classes: &mut [Class]) {
    let names_block = |word: &str| {
        let name = format!("%{}", word.trim().trim_end_matches(':'));
        lines.iter().any(|line| line.text.contains(&name))
    };
    let (mut defined, mut remark) = (FxHashSet::default(), None);
    let (mut in_function, mut headings) = (false, FxHashSet::default());
    for (index, line) in lines.iter().enumerate() {
        let text = line.text.trim();
        match classes[index] {
            Class::Header | Class::Hunk => in_function = true,
            Class::Close | Class::Statement => in_function = false,
            _ if in_function => continue,
            Class::Foreign => {
                remark = Some(index);
                continue;
            }
            Class::Label
                if text.starts_with(char::is_uppercase)
                    && is_heading(text)
                    && (headings.contains(text) || !names_block(text)) =>
            {
                headings.insert(text);
                classes[index] = Class::Divider;
            }
            Class::Instruction => {
                let name = text.split_once('=').map(|(name, _)| name.trim_end());
                let name = name.filter(|name| name.starts_with('%'));
                let is_repeat = name.is_some_and(|name| !defined.insert(name));
                let Some(remark) = remark.filter(|_| is_repeat) else { continue };
                classes[remark] = Class::Divider;
            }
            Class::Divider => {}
            _ => continue,
        }
        (defined, remark) = (FxHashSet::default(), None);
    }
}
