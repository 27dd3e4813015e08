//! Finds lines that are IR, but only quoted: by a tool's message, or by prose about a function.

use rustc_hash::FxHashSet;

use super::lines::{Class, Line};

/// Marks them as foreign.
pub fn dismiss(lines: &[Line], classes: &mut [Class]) {
    for caret in 2..classes.len() {
        if classes[caret] == Class::Caret && lines[caret - 2].text.contains("error:") {
            classes[caret - 1] = Class::Foreign;
        }
    }
    let runs = loose_runs(classes);
    if runs.is_empty() || !classes.contains(&Class::Header) {
        return;
    }
    let loose: FxHashSet<usize> = runs.iter().cloned().flatten().collect();
    let others = lines.iter().enumerate().filter(|(index, _)| !loose.contains(index));
    let elsewhere: FxHashSet<&str> = others.map(|(_, line)| line.text.trim()).collect();
    for run in runs {
        let before = lines[run.start - 1].text.trim_end();
        // A message runs straight into what it quotes. People introduce code with a colon.
        let follows_message = classes[run.start - 1] == Class::Foreign && !before.ends_with(':');
        if follows_message
            || lines[run.clone()].iter().all(|line| elsewhere.contains(line.text.trim()))
        {
            classes[run].fill(Class::Foreign);
        }
    }
}

/// Each run of instructions that comes after other text and outside any function or hunk.
fn loose_runs(classes: &[Class]) -> Vec<std::ops::Range<usize>> {
    let (mut runs, mut start) = (Vec::new(), 0);
    let (mut in_function, mut follows_text) = (false, false);
    let is_code = |class: &Class| matches!(class, Class::Instruction | Class::Continuation);
    for group in classes.chunk_by(|left, right| is_code(left) && is_code(right)) {
        let end = start + group.len();
        match group[0] {
            Class::Header | Class::Hunk => in_function = true,
            Class::Close | Class::Statement => (in_function, follows_text) = (false, false),
            Class::Foreign | Class::Divider => follows_text = true,
            Class::Instruction
                if follows_text && !in_function && classes.get(end) != Some(&Class::Close) =>
            {
                runs.push(start..end);
            }
            _ => {}
        }
        start = end;
    }
    runs
}
