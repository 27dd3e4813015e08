//! Fills a graph with values, block by block, each starting from what its dominator left.

use std::ops::Range;
use std::rc::Rc;

use fastrand::Rng;

use super::graph::{self, Block, Exit};
use super::pool::{Class, Kind, Pool};
use super::statements::{OBJECT, Writer};
use super::{PAIR, REF, Recipe};

/// Its inputs are chosen last, when every predecessor has been written.
struct Phi {
    name: Rc<str>,
    slot: usize,
}

struct Written {
    phis: Vec<Phi>,
    text: String,
    at_end: Pool,
    /// With the result of an invoke, which exists on its normal edge alone.
    on_return: Option<Pool>,
}

struct Function<'a> {
    writer: Writer<'a>,
    blocks: Vec<Block>,
    written: Vec<Written>,
}

/// The function `@f<index>`, which may call those numbered `callees`.
pub fn write(rng: &mut Rng, recipe: Recipe, index: usize, callees: Range<usize>) -> String {
    let (blocks, last) = graph::build(rng, recipe);
    let writer = Writer::new(rng, recipe.exotic, callees);
    let mut function = Function { writer, blocks, written: Vec::new() };
    function.fill_first_pool(recipe.pointers);
    for block in 0..function.blocks.len() {
        function.write_block(block, block == last);
    }
    let mut order: Vec<_> = (0..function.blocks.len()).collect();
    if recipe.exotic && function.writer.one_in(4) {
        function.writer.rng.shuffle(&mut order[1..]);
    }
    let body: Vec<_> = order.into_iter().map(|block| function.block_text(block)).collect();
    let more = if recipe.exotic { format!(", {PAIR} %pair, i1 %flag") } else { String::new() };
    let head = format!("define {REF} @f{index}({REF} %this, {REF} %that, i64 %n{more})");
    let traits = r#"gc "statepoint-example" personality ptr @personality"#;
    format!("\n{head} {traits} {{\n{}}}\n", body.join("\n"))
}

impl Function<'_> {
    fn fill_first_pool(&mut self, pointers: usize) {
        let writer = &mut self.writer;
        let classes = [Class::Object, Class::Interior, Class::Anything];
        let in_use = if writer.exotic { 3 } else { 2 };
        let mut slots = vec![(Kind::Number, "%n".into())];
        for index in 0..pointers {
            let value = match index {
                0 => "%this".into(),
                1 => "%that".into(),
                _ => writer.define("field", format!("load {REF}, {REF} %this")),
            };
            slots.push((Kind::Pointer(classes[index % in_use]), value));
        }
        if writer.exotic {
            slots.extend(classes.map(|class| (Kind::Pair(class), "%pair".into())));
            slots.extend([(Kind::Flag, "%flag".into()), (Kind::Flag, "%flag".into())]);
        }
        writer.pool = Pool { slots };
    }

    fn pool_on_edge(&self, from: usize, to: usize) -> &Pool {
        let written = &self.written[from];
        let on_return = written.on_return.as_ref().filter(|_| !self.blocks[to].is_pad);
        on_return.unwrap_or(&written.at_end)
    }

    fn write_block(&mut self, index: usize, is_last: bool) {
        let block = &self.blocks[index];
        match (block.dominator, &block.predecessors[..]) {
            (Some(_), &[only]) => self.writer.pool = self.pool_on_edge(only, index).clone(),
            (Some(dominator), _) => self.writer.pool = self.written[dominator].at_end.clone(),
            (None, _) => {}
        }
        let phis = self.open_phis(index);
        if self.blocks[index].is_pad {
            self.writer.define("caught", "landingpad token cleanup".into());
        }
        for _ in 0..self.blocks[index].statements {
            self.writer.statement();
        }
        if is_last {
            self.writer.show_all();
        }
        let on_return = self.write_exit(index, is_last);
        let text = std::mem::take(&mut self.writer.text);
        self.written.push(Written { phis, text, at_end: self.writer.pool.clone(), on_return });
    }

    /// Merges the slots on which the edges seen so far disagree, and some more where others follow.
    fn open_phis(&mut self, index: usize) -> Vec<Phi> {
        let predecessors = &self.blocks[index].predecessors;
        let (seen, later): (Vec<_>, Vec<_>) = predecessors.iter().partition(|&&from| from < index);
        let slot_count = if seen.is_empty() { 0 } else { self.writer.pool.slots.len() };
        let mut phis = Vec::new();
        for slot in 0..slot_count {
            let (kind, current) = self.writer.pool.slots[slot].clone();
            let differs = |&from| self.pool_on_edge(from, index).slots[slot].1 != current;
            let is_wanted = seen.iter().any(differs)
                || (!later.is_empty()
                    && kind != Kind::Number
                    && self.writer.one_in(slot_count / 2))
                || (self.writer.exotic && self.writer.one_in(30));
            if is_wanted {
                let name = self.writer.name("merged");
                self.writer.pool.slots[slot].1 = name.clone();
                phis.push(Phi { name, slot });
            }
        }
        phis
    }

    fn write_exit(&mut self, index: usize, is_last: bool) -> Option<Pool> {
        let Function { writer, blocks, .. } = self;
        let label = |block: usize| format!("label %{}", blocks[block].label);
        match blocks[index].exit {
            Exit::Return => {
                if writer.exotic && !is_last && writer.one_in(5) {
                    writer.emit("call void @give_up()".into());
                }
                let result = writer.operand(OBJECT);
                writer.emit(format!("ret {result}"));
            }
            Exit::Jump(target) => writer.emit(format!("br {}", label(target))),
            Exit::Branch(first, second) => {
                // Every cycle tosses a coin, so that a run comes to an end.
                let flag = if first <= index { writer.coin() } else { writer.condition() };
                writer.emit(format!("br i1 {flag}, {}, {}", label(first), label(second)));
            }
            Exit::Switch(ref targets) => {
                let case = |(value, &target)| format!("i64 {value}, {}", label(target));
                let cases: Vec<_> = targets[1..].iter().enumerate().map(case).collect();
                let value =
                    Kind::Number.rare_constant(writer.rng).unwrap_or_else(|| writer.index());
                let default = label(targets[0]);
                writer.emit(format!("switch i64 {value}, {default} [ {} ]", cases.join(" ")));
            }
            Exit::Invoke { normal, pad } => {
                let before = writer.pool.clone();
                writer.call("invoke", &format!(" to {} unwind {}", label(normal), label(pad)));
                return Some(std::mem::replace(&mut writer.pool, before));
            }
        }
        None
    }

    fn block_text(&mut self, index: usize) -> String {
        let mut text = format!("{}:\n", self.blocks[index].label);
        for Phi { name, slot } in std::mem::take(&mut self.written[index].phis) {
            let kind = self.written[index].at_end.slots[slot].0;
            let mut inputs = Vec::new();
            // Edges from one block stand together, and must bring the same value.
            for edges in self.blocks[index].predecessors.chunk_by(|left, right| left == right) {
                let strays = self.writer.exotic && self.writer.one_in(3);
                let pool = self.pool_on_edge(edges[0], index);
                let value = match strays.then(|| pool.clone()) {
                    None => pool.slots[slot].1.clone(),
                    Some(pool) => self.writer.value_from(&pool, kind),
                };
                let input = format!("[ {value}, %{} ]", self.blocks[edges[0]].label);
                inputs.extend(std::iter::repeat_n(input, edges.len()));
            }
            text += &format!("  {name} = phi {} {}\n", kind.ty(), inputs.join(", "));
        }
        text + &self.written[index].text
    }
}
