//! Straight-line code.
//!
//! Every object is an array of `{ ptr addrspace(1), i64 }`, so pointers and numbers never overlap.

use std::ops::Range;
use std::rc::Rc;

use fastrand::Rng;

use super::pool::{Class, Kind, Pool};
use super::{PAIR, REF};

pub const OBJECT: Kind = Kind::Pointer(Class::Object);
const INTERIOR: Kind = Kind::Pointer(Class::Interior);
const POINTER: Kind = Kind::Pointer(Class::Anything);
const OBJECTS: Kind = Kind::Pair(Class::Object);
const ELEMENT: &str = "{ ptr addrspace(1), i64 }";

pub struct Writer<'a> {
    pub rng: &'a mut Rng,
    pub exotic: bool,
    pub pool: Pool,
    pub text: String,
    callees: Range<usize>,
    names: usize,
}

impl<'a> Writer<'a> {
    pub fn new(rng: &'a mut Rng, exotic: bool, callees: Range<usize>) -> Self {
        Writer { rng, exotic, pool: Pool::default(), text: String::new(), callees, names: 0 }
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.rng.usize(..count) == 0
    }

    fn any_of<T, const N: usize>(&mut self, options: [T; N]) -> T {
        self.rng.choice(options).expect("there are options")
    }

    pub fn name(&mut self, stem: &str) -> Rc<str> {
        self.names += 1;
        format!("%{stem}{}", self.names).into()
    }

    pub fn emit(&mut self, line: String) {
        self.text.extend(["  ", &line, "\n"]);
    }

    pub fn define(&mut self, stem: &str, text: String) -> Rc<str> {
        let name = self.name(stem);
        self.emit(format!("{name} = {text}"));
        name
    }

    /// Defines a value that later code may use.
    fn keep(&mut self, kind: Kind, stem: &str, text: String) {
        let name = self.define(stem, text);
        self.pool.keep(self.rng, kind, name);
    }

    pub fn value_from(&mut self, pool: &Pool, kind: Kind) -> Rc<str> {
        let constant = kind.rare_constant(self.rng).filter(|_| self.exotic);
        constant.unwrap_or_else(|| pool.pick(self.rng, kind))
    }

    fn value(&mut self, kind: Kind) -> Rc<str> {
        let pool = std::mem::take(&mut self.pool);
        let value = self.value_from(&pool, kind);
        self.pool = pool;
        value
    }

    /// A value with its type.
    pub fn operand(&mut self, kind: Kind) -> String {
        format!("{} {}", kind.ty(), self.value(kind))
    }

    fn class(&mut self) -> Class {
        self.any_of([Class::Object, Class::Interior, Class::Anything])
    }

    fn any_pointers(&mut self) -> Kind {
        let class = self.class();
        self.any_of([Kind::Pointer(class), Kind::Pointer(class), Kind::Pair(class)])
    }

    pub fn coin(&mut self) -> Rc<str> {
        self.define("heads", "call i1 @coin()".into())
    }

    pub fn condition(&mut self) -> Rc<str> {
        match self.rng.usize(..10) {
            0..=4 if self.exotic => self.value(Kind::Flag),
            0..=2 => {
                let pointer = self.operand(POINTER);
                self.define("present", format!("icmp ne {pointer}, null"))
            }
            _ => self.coin(),
        }
    }

    /// A number from 0 to 3.
    pub fn index(&mut self) -> Rc<str> {
        let number = self.operand(Kind::Number);
        self.define("index", format!("and {number}, 3"))
    }

    /// Uses every pointer within reach, so that all are live up to here.
    pub fn show_all(&mut self) {
        for (kind, value) in self.pool.slots.clone() {
            match kind {
                _ if self.exotic && self.one_in(3) => {}
                Kind::Pointer(_) => self.emit(format!("call void @show({REF} {value})")),
                Kind::Pair(_) => self.emit(format!("call void @show_pair({PAIR} {value})")),
                Kind::Number | Kind::Flag => {}
            }
        }
    }

    pub fn statement(&mut self) {
        match self.rng.usize(..if self.exotic { 34 } else { 16 }) {
            0..=6 => self.call("call", ""),
            7..=9 => self.step_into(Class::Interior),
            10..=11 => {
                let address = self.operand(INTERIOR);
                self.keep(OBJECT, "child", format!("load {REF}, {address}"));
            }
            12..=13 => {
                let (object, address) = (self.operand(OBJECT), self.operand(INTERIOR));
                self.emit(format!("store {object}, {address}"));
            }
            14 => self.select(INTERIOR),
            15 => {
                let pointer = self.operand(POINTER);
                self.emit(format!("call void @show({pointer})"));
            }
            16..=17 => {
                let kind = self.any_pointers();
                self.select(kind);
            }
            18..=19 => self.copy(),
            20 => self.step_into(Class::Anything),
            21..=22 => self.compare(),
            23..=25 => self.arithmetic(),
            26 => self.pass_through_global(),
            _ => self.vector(),
        }
    }

    /// A `call` or an `invoke`, which `targets` then ends.
    pub fn call(&mut self, opcode: &str, targets: &str) {
        let (result, callee, params) = match self.rng.usize(..if self.exotic { 13 } else { 7 }) {
            0..=3 => (None, "@poll".to_owned(), vec![]),
            4..=5 => (Some(OBJECT), "@allocate".to_owned(), vec![Kind::Number]),
            7 => (Some(Kind::Number), "@measure".to_owned(), vec![OBJECT, Kind::Number]),
            8 => (Some(OBJECTS), "@swap".to_owned(), vec![OBJECTS]),
            9 => (None, "@steady".to_owned(), vec![]),
            10 => (None, "@show".to_owned(), vec![POINTER]),
            11.. if !self.callees.is_empty() => {
                let callee = format!("@f{}", self.rng.usize(self.callees.clone()));
                (Some(OBJECT), callee, vec![OBJECT, OBJECT, Kind::Number, OBJECTS, Kind::Flag])
            }
            _ => (Some(OBJECT), "@lookup".to_owned(), vec![OBJECT]),
        };
        let args: Vec<_> = params.into_iter().map(|kind| self.operand(kind)).collect();
        let bundle = match self.one_in(7) {
            true => format!(r#" [ "deopt"(i32 3, {}) ]"#, self.operand(OBJECT)),
            false => String::new(),
        };
        let ty = result.map_or("void", Kind::ty);
        let text = format!("{opcode} {ty} {callee}({}){bundle}{targets}", args.join(", "));
        match result {
            Some(kind) => self.keep(kind, "got", text),
            None => self.emit(text),
        }
    }

    /// A chain of `getelementptr`s, at times too long or too dear to be rematerialised.
    fn step_into(&mut self, class: Class) {
        let kind = Kind::Pointer(class);
        let links = if self.exotic { self.any_of([1, 1, 1, 1, 2, 2, 3, 4, 11]) } else { 1 };
        let mut pointer = self.value(kind);
        for _ in 0..links {
            let (ty, index) = match self.rng.usize(..3) {
                0 if self.exotic => (ELEMENT, self.index()),
                0 => (ELEMENT, self.value(Kind::Number)),
                _ => ("i8", self.any_of(["16", "32"]).into()),
            };
            let flag = if class == Class::Interior && self.one_in(4) { " inbounds" } else { "" };
            let text = format!("getelementptr{flag} {ty}, {REF} {pointer}, i64 {index}");
            pointer = self.define("at", text);
        }
        self.pool.keep(self.rng, kind, pointer);
    }

    fn select(&mut self, kind: Kind) {
        let (flag, first, second) = (self.condition(), self.operand(kind), self.operand(kind));
        self.keep(kind, "either", format!("select i1 {flag}, {first}, {second}"));
    }

    /// The same pointer under another name.
    fn copy(&mut self) {
        let kind = self.any_pointers();
        let source = self.operand(kind);
        let text = match (self.rng.usize(..4), kind) {
            (0, Kind::Pointer(_)) => format!("bitcast {source} to {REF}"),
            (1, _) => format!("getelementptr i8, {source}, i64 0"),
            _ => format!("freeze {source}"),
        };
        self.keep(kind, "same", text);
    }

    /// Its branch, if any, may be many safepoints away.
    fn compare(&mut self) {
        let (kind, predicate) = match self.one_in(3) {
            true => (Kind::Number, self.any_of(["slt", "ugt", "eq"])),
            false => (POINTER, self.any_of(["eq", "ne"])),
        };
        let (left, right) = (self.operand(kind), self.value(kind));
        self.keep(Kind::Flag, "holds", format!("icmp {predicate} {left}, {right}"));
    }

    fn arithmetic(&mut self) {
        let number = self.operand(Kind::Number);
        if self.one_in(3) {
            let (op, other) = (self.any_of(["add", "mul", "xor"]), self.value(Kind::Number));
            return self.keep(Kind::Number, "sum", format!("{op} {number}, {other}"));
        }
        let element = self.operand(INTERIOR);
        let field = self.define("at", format!("getelementptr {ELEMENT}, {element}, i64 0, i32 1"));
        match self.rng.bool() {
            true => self.emit(format!("store {number}, {REF} {field}")),
            false => self.keep(Kind::Number, "count", format!("load i64, {REF} {field}")),
        }
    }

    fn pass_through_global(&mut self) {
        let object = self.operand(OBJECT);
        self.emit(format!("store {object}, ptr @root"));
        self.call("call", "");
        self.keep(OBJECT, "kept", format!("load {REF}, ptr @root"));
    }

    fn vector(&mut self) {
        let class = self.class();
        let derived = Kind::Pair(class.max(Class::Interior));
        let (pointer, pair) = (self.operand(Kind::Pointer(class)), self.operand(Kind::Pair(class)));
        let shuffle = |first: &str, second: &str, mask: &str| {
            format!("shufflevector {first}, {second}, <2 x i32> {mask}")
        };
        let lane = self.rng.usize(..2);
        let (kind, text) = match self.rng.usize(..9) {
            0..=1 => (Kind::Pointer(class), format!("extractelement {pair}, i32 {lane}")),
            2..=3 => (Kind::Pair(class), format!("insertelement {pair}, {pointer}, i32 {lane}")),
            4 => {
                let mask = match (self.rng.usize(..4), self.rng.usize(..4)) {
                    // LLVM 22 takes this for a broadcast from the first operand, and loses the base.
                    (2, 2) => "<i32 3, i32 3>".to_owned(),
                    (first, second) => format!("<i32 {first}, i32 {second}>"),
                };
                (Kind::Pair(class), shuffle(&pair, &self.operand(Kind::Pair(class)), &mask))
            }
            5 => {
                let poison = format!("{PAIR} poison");
                let one = self.define("one", format!("insertelement {poison}, {pointer}, i64 0"));
                (Kind::Pair(class), shuffle(&format!("{PAIR} {one}"), &poison, "zeroinitializer"))
            }
            6 => (derived, format!("getelementptr i8, {pair}, i64 16")),
            7 => (derived, format!("getelementptr i8, {pair}, <2 x i64> <i64 32, i64 16>")),
            _ => (derived, format!("getelementptr i8, {pointer}, <2 x i64> <i64 0, i64 16>")),
        };
        self.keep(kind, "lanes", text);
    }
}
