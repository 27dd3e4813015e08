//! Solves for the bits of every value and of every version of memory, and then looks at each use.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::accesses::{self, Accesses};
use super::bits::{Address, Bits, Cell, Doubt, Kind, Stale, Story};
use super::bytes::{Bytes, FAR};
use super::log::{Log, Usage};
use super::roots::{Rooted, Roots};
use super::summary::Input;
use super::targets::{self, Targets};
use super::versions::{Birth, Versions};
use super::{Budget, Subject};
use crate::analysis::Table;
use crate::ir::*;
use crate::verify::{Epoch, Point, Use, offsets};

/// No narrower integer holds even a compressed reference.
const ADDRESS_BYTES: i64 = 4;

/// One instruction on the way of an address.
#[derive(Clone, Copy)]
pub struct Hop {
    pub inst: InstId,
    pub is_safepoint: bool,
    pub previous: Option<u32>,
}

#[derive(Clone, Copy)]
enum Node {
    Inst(InstId),
    Phi(usize),
}

pub struct Flow<'s, 'a> {
    pub subject: Subject<'s, 'a>,
    pub view: FunctionView<'a>,
    /// Whether parameters stand for what callers pass.
    pub is_summary: bool,
    pub targets: Targets<'s, 'a>,
    pub roots: Roots,
    pub versions: Versions,
    /// The versions that some load reads.
    pub loaded: FxHashSet<usize>,
    refills: FxHashMap<InstId, Vec<(Value, Bytes)>>,
    /// For each local and then each version, as of the epoch in which it arises. `None` until reached.
    known: Vec<Option<Bits>>,
    /// The regions of the instruction at hand, as it finds and then leaves them.
    pub contents: IndexMap<Value, Bits>,
    pub inputs: IndexSet<Input>,
    pub hops: Vec<Hop>,
    layouts: FxHashMap<TypeId, (i64, Rc<[i64]>)>,
    /// `None` while solving.
    pub log: Option<Log>,
}

impl<'s, 'a> Flow<'s, 'a> {
    /// `None` if that would take more than its share of work.
    pub fn solve(subject: Subject<'s, 'a>, is_summary: bool) -> Option<Self> {
        let (graph, view) = (subject.graph, subject.graph.view);
        let mut budget = Budget::for_body(view.body);
        let targets = Targets::new(subject, is_summary);
        let Accesses { regions, refills } = accesses::accesses(subject, &targets);
        let versions = Versions::new(graph, &regions, &mut budget)?;
        let loads = graph.insts().filter(|(_, inst)| matches!(inst.op, Op::Load(_)));
        let loaded =
            loads.flat_map(|(id, _)| &versions.touches[id.index()]).map(|it| it.before).collect();
        let known = vec![None; view.body.local_count() + versions.all.len()];
        let (contents, inputs, hops, layouts, log) = Default::default();
        let mut flow = Flow {
            subject,
            view,
            is_summary,
            roots: Roots::new(subject, &targets),
            targets,
            versions,
            loaded,
            refills,
            known,
            contents,
            inputs,
            hops,
            layouts,
            log,
        };
        flow.begin();

        let (nodes, users) = flow.nodes();
        let mut pending: BTreeSet<_> = (0..nodes.len()).map(|place| (0, place)).collect();
        while let Some((sweep, place)) = pending.pop_first() {
            for (row, bits) in flow.evaluate(nodes[place]) {
                budget.spend(1 + bits.0.len() / 8)?;
                if flow.known[row].as_ref() != Some(&bits) {
                    flow.known[row] = Some(bits);
                    budget.spend(users[row].len())?;
                    pending.extend(
                        users[row].iter().map(|&user| (sweep + usize::from(user <= place), user)),
                    );
                }
            }
        }
        flow.log = Some(Log::default());
        nodes.into_iter().for_each(|node| _ = flow.evaluate(node));
        Some(flow)
    }

    fn row(&self, version: usize) -> usize {
        self.view.body.local_count() + version
    }

    fn begin(&mut self) {
        for (id, param) in self.view.body.params.iter() {
            let mut bits = self.foreign(Value::Param(id), param.ty);
            for address in bits.addresses_mut().filter(|it| self.is_summary && !it.is_real()) {
                address.kind =
                    Kind::Input(self.inputs.insert_full(Input::Value(id.index())).0 as u32);
            }
            self.known[id.index()] = Some(bits);
        }
        for version in 0..self.versions.all.len() {
            let (region, Birth::Entry) = self.versions.all[version] else { break };
            let (row, variable) = (self.row(version), accesses::variable(self.view.module, region));
            self.known[row] = Some(match region {
                Value::Param(id) if self.is_summary && self.is_stack(region) => {
                    let input = self.inputs.insert_full(Input::Behind(id.index(), Bytes::ALL)).0;
                    Bits::of(FAR, [Address::new(Kind::Input(input as u32), region)])
                }
                _ if self.is_param_with(region, Symbol::BYVAL) => {
                    self.filling(region, region, Bytes::ALL)
                }
                _ => variable.map(|it| self.foreign(region, it.value_type)).unwrap_or_default(),
            });
        }
    }

    /// In an order in which each comes after what dominates it, and by row, the places of its readers.
    fn nodes(&self) -> (Vec<Node>, Table<usize>) {
        let (graph, body) = (self.subject.graph, self.view.body);
        let (mut nodes, mut reads) = (Vec::new(), Vec::new());
        for (id, inst) in graph.insts() {
            let at = graph.positions[id];
            for &phi in self.versions.phis[at.block.index()].iter().filter(|_| at.index == 0) {
                reads.extend(
                    self.versions.inputs[phi]
                        .iter()
                        .map(|&(_, it)| (self.row(it) as u32, nodes.len())),
                );
                nodes.push(Node::Phi(phi));
            }
            let relocated = graph.relocation(inst).map(|relocation| relocation.derived.value);
            let stored = self.store_before(id).map(|store| body[store].operand(0));
            let values = graph.uses(id).map(|(_, value)| value).chain(relocated).chain(stored);
            let versions =
                self.versions.touches[id.index()].iter().map(|touch| self.row(touch.before));
            let rows = values.filter_map(|value| body.local_index(value)).chain(versions);
            reads.extend(rows.map(|row| (row as u32, nodes.len())));
            nodes.push(Node::Inst(id));
        }
        (nodes, Table::new(self.known.len(), &reads))
    }

    /// The rows that `node` defines, with their bits.
    fn evaluate(&mut self, node: Node) -> Vec<(usize, Bits)> {
        let id = match node {
            Node::Phi(version) => return vec![(self.row(version), self.merge_versions(version))],
            Node::Inst(id) => id,
        };
        let (value, touches) = (Value::Inst(id), self.versions.touches[id.index()].to_vec());
        self.contents.clear();
        for touch in &touches {
            let content = self.version_at(touch.before, Point::Before(id));
            self.contents.insert(touch.region, content.unwrap_or_default());
        }
        let bits = self.instruction(id);
        if self.contents.contains_key(&value) {
            let is_shared = self.targets.published.contains(&value);
            self.contents[&value] =
                Bits::of(FAR, is_shared.then(|| Address::new(Kind::Filled, value)));
        }
        for &(region, bytes) in self.refills.get(&id).into_iter().flatten() {
            self.contents[&region].clear(bytes);
        }
        let mut rows = vec![(self.view.body.params.len() + id.index(), bits)];
        for (touch, index) in touches.iter().zip(0..) {
            let content = std::mem::take(&mut self.contents[index]);
            rows.extend(touch.after.map(|after| (self.row(after), content)));
        }
        rows
    }

    fn merge_versions(&mut self, phi: usize) -> Bits {
        let mut merged = self.known[self.row(phi)].clone().unwrap_or_default();
        let Birth::Phi(block) = self.versions.all[phi].1 else { return merged };
        for index in 0..self.versions.inputs[phi].len() {
            let (from, input) = self.versions.inputs[phi][index];
            let bits = self.version_at(input, Point::EndOf(from)).unwrap_or_default();
            merged.add(self.along_edge(bits, from, block).0, None);
        }
        merged
    }

    pub fn merge_values(&mut self, phi: InstId) -> Bits {
        let (graph, value) = (self.subject.graph, Value::Inst(phi));
        let mut merged = self.bits_of(value).cloned().unwrap_or_default();
        let mut is_always_an_address = true;
        for (at, input) in graph.uses(phi) {
            let bits = self.read(at);
            is_always_an_address &=
                !bits.0.is_empty() || (input.is_local() && self.bits_of(input).is_none());
            let from = graph.block_of(graph.point(at));
            merged.add(self.along_edge(bits, from, graph.positions[phi].block).0, Some(value));
        }
        merged.addresses_mut().filter(|_| !is_always_an_address).for_each(|it| it.object = value);
        merged
    }

    /// An epoch in a loop stands for many, so what comes round stale is of no known generation.
    fn along_edge(&self, mut bits: Bits, from: BlockId, to: BlockId) -> Bits {
        let goes_back = self.subject.graph.cfg.rank(from) >= self.subject.graph.cfg.rank(to);
        let stale = bits.addresses_mut().filter_map(|address| address.stale.as_mut());
        stale.filter(|_| goes_back).for_each(|stale| stale.generation = None);
        bits
    }

    pub fn bits_of(&self, value: Value) -> Option<&Bits> {
        self.known[self.view.body.local_index(value)?].as_ref()
    }

    /// An operand, as it is when it is read.
    pub fn read(&mut self, at: Use) -> Bits {
        let graph = self.subject.graph;
        let (value, point) = (graph.operand(at).value, graph.point(at));
        let bits = self.value_at(value, point);
        // The rewrite hands every GC pointer that is live to the collector, a stale one too.
        if self.log.is_some()
            && bits.real().is_some_and(|real| real.stale.is_some())
            && self.subject.is_gc_type(self.view.type_of(value))
            && self
                .subject
                .safepoints
                .epochs
                .crossed(value, point)
                .is_some_and(|call| self.subject.safepoints.is_wrapped(call))
        {
            self.rely(at, &bits, Usage::Pointer);
        }
        bits
    }

    pub fn value_at(&mut self, value: Value, point: Point) -> Bits {
        let epochs = &self.subject.safepoints.epochs;
        let mut bits = self.bits_of(value).cloned().unwrap_or_default();
        for address in
            bits.addresses_mut().filter(|it| it.kind == Kind::Managed && it.stale.is_none())
        {
            address.story =
                Story { pointer: Some(value), ..Address::new(Kind::Managed, value).story };
        }
        self.age_between(&mut bits, None, epochs.of(value), point);
        bits
    }

    fn version_at(&mut self, version: usize, point: Point) -> Option<Bits> {
        let (epochs, (region, birth)) =
            (&self.subject.safepoints.epochs, self.versions.all[version]);
        let epoch = match birth {
            Birth::Entry => Epoch::default(),
            Birth::Write(id) => epochs.of(Value::Inst(id)),
            Birth::Phi(block) => epochs.at(Point::Before(self.view.body[block].insts[0])),
        };
        let mut bits = self.known[self.row(version)].clone()?;
        self.age_between(&mut bits, Some(region), epoch, point);
        Some(bits)
    }

    /// Carries bits that are right as of the epoch `from`, and lie in `region` or else in a value, to `point`.
    pub fn age_between(
        &mut self,
        bits: &mut Bits,
        region: Option<Value>,
        from: Epoch,
        point: Point,
    ) {
        let epochs = &self.subject.safepoints.epochs;
        let passed = Some(from)
            .filter(|_| !bits.0.is_empty())
            .and_then(|_| epochs.first_between(from, epochs.at(point)));
        if let Some(safepoint) = passed {
            let stale = Stale {
                safepoint: self.subject.safepoints.call_of(safepoint),
                generation: Some(from),
            };
            let is_hidden = region.is_some_and(|region| {
                self.is_stack(region) && self.rooted(region, point) != Rooted::Yes
            });
            for address in bits.addresses_mut().filter(|it| is_hidden || it.kind != Kind::Managed) {
                *address = self.aged(*address, stale, region);
            }
        }
    }

    pub fn aged(&mut self, mut address: Address, stale: Stale, region: Option<Value>) -> Address {
        if address.stale.is_some() {
            return address;
        }
        address.stale = Some(stale);
        self.hop(&mut address, stale.safepoint, true);
        let may_be_root = |region| {
            self.targets.maybe_roots.contains(&region)
                || self.rooted(region, Point::Before(stale.safepoint)) == Rooted::Maybe
        };
        if region.is_some_and(may_be_root) {
            address = address.doubted(Doubt::MaybeRoot);
        }
        let is_sure = self.subject.safepoints.is_sure(stale.safepoint);
        if is_sure { address } else { address.doubted(Doubt::MaybeNoCollection) }
    }

    pub fn hop(&mut self, address: &mut Address, inst: InstId, is_safepoint: bool) {
        let previous = address.story.trail.replace(self.hops.len() as u32);
        self.hops.push(Hop { inst, is_safepoint, previous });
    }

    pub fn rooted(&self, region: Value, point: Point) -> Rooted {
        self.roots.at(self.subject.graph, region, point)
    }

    /// Whether the collector cannot find the GC pointers in `region` unless it is told.
    pub fn is_stack(&self, region: Value) -> bool {
        self.targets.regions.contains_key(&region)
    }

    pub fn is_param_with(&self, region: Value, attribute: Symbol) -> bool {
        let Value::Param(id) = region else { return false };
        let set = &self.view.module.attribute_sets[self.view.function.attributes.param(id.index())];
        targets::own_memory(self.view, id.index()).is_some() && set.has_keyword(attribute)
    }

    /// The size of a type, and where its GC pointers lie.
    pub fn layout(&mut self, ty: TypeId) -> (i64, Rc<[i64]>) {
        let (view, strategy) = (self.view, self.subject.strategy);
        let measure = || {
            (
                offsets::size_of(view, ty).unwrap_or(FAR),
                offsets::pointer_offsets(view, strategy, ty).into(),
            )
        };
        self.layouts.entry(ty).or_insert_with(measure).clone()
    }

    pub fn size(&mut self, ty: TypeId) -> i64 {
        self.layout(ty).0
    }

    /// The bits of a value of which nothing is known but its type.
    pub fn foreign(&mut self, origin: Value, ty: TypeId) -> Bits {
        let (size, pointers) = self.layout(ty);
        if self.subject.is_gc_type(ty) {
            return Bits::of(size, [Address::new(Kind::Managed, origin)]);
        }
        let member = Address::new(Kind::Managed, origin).opaque();
        let members = pointers
            .iter()
            .map(|&at| Cell { bytes: Bytes::new(at, ADDRESS_BYTES), address: member });
        let is_wide = size >= ADDRESS_BYTES && ![Types::VOID, Types::TOKEN].contains(&ty);
        let mut bits = Bits::of(size, is_wide.then(|| Address::new(Kind::Unknown, origin)));
        pointers.iter().for_each(|&at| bits.clear(Bytes::new(at, ADDRESS_BYTES)));
        bits.add(members, None);
        bits
    }
}
