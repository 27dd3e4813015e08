//! Control flow, made before any value: nested branches and loops, then edges that break the nesting.
//!
//! Every reachable block has a predecessor with a lower number, so it comes after its dominators.

use fastrand::Rng;

use super::Recipe;

const MAX_NESTING: usize = 3;

#[derive(Clone)]
pub enum Exit {
    Return,
    Jump(usize),
    Branch(usize, usize),
    /// The default comes first.
    Switch(Vec<usize>),
    Invoke {
        normal: usize,
        pad: usize,
    },
}

impl Exit {
    fn targets(&self) -> Vec<usize> {
        match *self {
            Exit::Return => vec![],
            Exit::Jump(target) => vec![target],
            Exit::Branch(first, second) | Exit::Invoke { normal: first, pad: second } => {
                vec![first, second]
            }
            Exit::Switch(ref targets) => targets.clone(),
        }
    }
}

pub struct Block {
    pub label: String,
    pub is_pad: bool,
    pub statements: usize,
    pub exit: Exit,
    /// One for each edge.
    pub predecessors: Vec<usize>,
    /// `None` for the entry and for dead blocks.
    pub dominator: Option<usize>,
}

/// The blocks, entry first, and which of them ends the main path.
pub fn build(rng: &mut Rng, recipe: Recipe) -> (Vec<Block>, usize) {
    let mut builder = Builder { rng, exotic: recipe.exotic, blocks: Vec::new() };
    let entry = builder.add("entry");
    let last = builder.sequence(entry, recipe.statements, 0);
    if recipe.exotic {
        builder.tangle(last);
    }
    let mut blocks = builder.blocks;
    for from in 0..blocks.len() {
        for to in blocks[from].exit.targets() {
            blocks[to].predecessors.push(from);
        }
    }
    find_dominators(&mut blocks);
    (blocks, last)
}

struct Builder<'a> {
    rng: &'a mut Rng,
    exotic: bool,
    blocks: Vec<Block>,
}

impl Builder<'_> {
    fn add(&mut self, stem: &str) -> usize {
        let index = self.blocks.len();
        self.blocks.push(Block {
            label: if index == 0 { stem.to_owned() } else { format!("{stem}{index}") },
            is_pad: stem == "pad",
            statements: 0,
            exit: Exit::Return,
            predecessors: Vec::new(),
            dominator: None,
        });
        index
    }

    /// Spends `budget` statements from the block `at` on, and gives the block where they end.
    fn sequence(&mut self, mut at: usize, mut budget: usize, depth: usize) -> usize {
        while budget > 0 {
            if depth == MAX_NESTING || budget < 3 || self.rng.usize(..5) > 0 {
                self.blocks[at].statements += 1;
                budget -= 1;
                continue;
            }
            let size = self.rng.usize(2..=budget.min(10));
            at = match self.rng.usize(..if self.exotic { 10 } else { 6 }) {
                0..=2 => self.fork(at, 2, size, depth + 1),
                3..=4 => self.repeat(at, size, depth + 1),
                5 => self.invokes(at, 1),
                6..=7 => self.fork(at, 3, size, depth + 1),
                _ => self.invokes(at, size.min(3)),
            };
            budget -= size;
        }
        at
    }

    fn fork(&mut self, at: usize, ways: usize, size: usize, depth: usize) -> usize {
        let mut arms: Vec<_> = (0..ways).map(|_| self.add("arm")).collect();
        let ends: Vec<_> = arms.iter().map(|&arm| self.sequence(arm, size / ways, depth)).collect();
        let join = self.add("join");
        for end in ends {
            self.blocks[end].exit = Exit::Jump(join);
        }
        self.blocks[at].exit = match arms[..] {
            [first, second] => Exit::Branch(first, second),
            _ => {
                // Two edges between the same blocks, or one straight to the join.
                arms.extend(self.rng.choice([arms[1], join]));
                Exit::Switch(arms)
            }
        };
        join
    }

    fn repeat(&mut self, at: usize, size: usize, depth: usize) -> usize {
        let head = self.add("loop");
        let latch = self.sequence(head, size, depth);
        let after = self.add("after");
        self.blocks[at].exit = Exit::Jump(head);
        self.blocks[latch].exit = Exit::Branch(head, after);
        after
    }

    /// `count` invokes in a row that share one landing pad.
    fn invokes(&mut self, mut at: usize, count: usize) -> usize {
        let pad = self.add("pad");
        for _ in 0..count {
            let normal = self.add("next");
            self.blocks[at].exit = Exit::Invoke { normal, pad };
            self.blocks[normal].statements = usize::from(count > 1);
            at = normal;
        }
        if self.exotic && self.rng.bool() {
            self.blocks[pad].statements = self.rng.usize(..3);
            self.blocks[pad].exit = Exit::Jump(at);
        }
        at
    }

    /// Adds edges to anywhere, which makes irreducible loops, and then dead blocks.
    fn tangle(&mut self, last: usize) {
        let targets: Vec<_> = (1..=last).filter(|&block| !self.blocks[block].is_pad).collect();
        for from in 0..self.blocks.len() {
            if let Exit::Jump(next) = self.blocks[from].exit
                && self.rng.usize(..4) == 0
                && let Some(&stray) = self.rng.choice(&targets)
            {
                self.blocks[from].exit = Exit::Branch(stray, next);
            }
        }
        while self.rng.usize(..4) == 0 {
            let dead = self.add("dead");
            self.blocks[dead].statements = self.rng.usize(..4);
            self.blocks[dead].exit =
                self.rng.choice(&targets).copied().map_or(Exit::Return, Exit::Jump);
        }
    }
}

/// The iteration of Cooper, Harvey and Kennedy, which needs only that dominators come first.
fn find_dominators(blocks: &mut [Block]) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for index in 1..blocks.len() {
            let is_reached = |&from: &usize| from == 0 || blocks[from].dominator.is_some();
            let reached = blocks[index].predecessors.iter().copied().filter(is_reached);
            let dominator = reached.reduce(|mut left, mut right| {
                while left != right {
                    let later = if left > right { &mut left } else { &mut right };
                    *later = blocks[*later].dominator.expect("only the entry has none");
                }
                left
            });
            changed |= std::mem::replace(&mut blocks[index].dominator, dominator) != dominator;
        }
    }
}
