//! Where the collector would start, if it ran now.

use super::describe::{brief, object_name};
use super::names::Names;
use crate::ir::Value;
use crate::machine::{Machine, ObjectId};

const MAX_ROOTS: usize = 24;

/// Each place with what it holds: the memory that does not move, then the frames that wait.
pub fn roots<'a>(machine: &Machine<'a>, names: &Names<'a>) -> Vec<(String, String)> {
    let fixed = machine.memory.objects.range(ObjectId::Stack(0)..);
    let cells =
        fixed.flat_map(|(&id, object)| object.cells.iter().map(move |(&at, cell)| (id, at, cell)));
    let in_memory = cells.filter(|&(id, at, cell)| cell.managed && machine.is_root(id, at)).map(
        |(id, at, cell)| {
            let offset = if at == 0 { String::new() } else { format!("{at:+}") };
            (object_name(machine, id) + &offset, brief(machine, cell.word))
        },
    );
    let in_frames = machine.frames.iter().rev().flat_map(|frame| {
        let view = frame.code.view;
        frame.stack_map.pointers.iter().filter_map(move |(relocate, datum)| {
            let held = view.body[*relocate].original().unwrap_or(Value::Inst(*relocate));
            Some((
                format!("{} in @{}", names.of(view, held), view.name()),
                brief(machine, *datum.first()?),
            ))
        })
    });
    in_memory.chain(in_frames).take(MAX_ROOTS).collect()
}
