//! Programs that pass an object's address through a random chain of disguises, and then use it.
//!
//! Each link gives back the address that it got. So the program is right if no safepoint lies inside
//! the chain, and otherwise depends on whether the collector can see the address at that place.

use fastrand::Rng;

use super::{DECLARATIONS, REF};

const HELPERS: &str = r#"
@word = global i64 0
@root = global REF null

define i64 @same(i64 %x) "gc-leaf-function" {
  ret i64 %x
}
define i64 @flip(i64 %x) "gc-leaf-function" {
  %flipped = xor i64 %x, 4095
  ret i64 %flipped
}
define i64 @address_of(REF %x) "gc-leaf-function" {
  %word = ptrtoint REF %x to i64
  ret i64 %word
}
define REF @object_at(i64 %x) "gc-leaf-function" {
  %object = inttoptr i64 %x to REF
  ret REF %object
}
define void @put(ptr %to, i64 %x) "gc-leaf-function" {
  store i64 %x, ptr %to
  ret void
}
define void @put_twice(ptr %to, i64 %x) "gc-leaf-function" {
  %next = getelementptr i64, ptr %to, i64 1
  call void @put(ptr %to, i64 0)
  call void @put(ptr %next, i64 %x)
  ret void
}
define i64 @get(ptr %from) "gc-leaf-function" {
  %x = load i64, ptr %from
  ret i64 %x
}
define void @make(ptr sret(REF) %to, REF %x) "gc-leaf-function" {
  store REF %x, ptr %to
  ret void
}
define REF @take(ptr byval(REF) %from) "gc-leaf-function" {
  %x = load REF, ptr %from
  ret REF %x
}
define i64 @same_later(i64 %x) gc "statepoint-example" {
  call void @poll()
  ret i64 %x
}
define i64 @get_later(ptr %from) gc "statepoint-example" {
  call void @poll()
  %x = load i64, ptr %from
  ret i64 %x
}
define REF @keep(REF %x) gc "statepoint-example" {
  call void @poll()
  ret REF %x
}
"#;

// In a link, `;` ends a line, `$` makes a name unique, and `~` is where a safepoint may go.

const WORD_TO_WORD: &[&str] = &[
    "%$a = add i64 IN, 40;~;OUT = sub i64 %$a, 40",
    "%$a = xor i64 IN, 6148914691236517205;~;OUT = xor i64 %$a, 6148914691236517205",
    "%$a = sub i64 0, IN;~;%$b = add i64 %$a, -1;OUT = xor i64 %$b, -1",
    "%$a = or i64 IN, 1;~;OUT = and i64 %$a, -2",
    "%$a = lshr i64 IN, 3;~;OUT = shl i64 %$a, 3",
    "%$a = mul i64 IN, 3;~;OUT = udiv i64 %$a, 3",
    "%$a = shl i64 IN, 17;%$b = lshr i64 IN, 47;%$c = or i64 %$a, %$b;~;%$d = lshr i64 %$c, 17;%$e = shl i64 %$c, 47;OUT = or i64 %$d, %$e",
    "%$a = trunc i64 IN to i32;%$b = lshr i64 IN, 32;~;%$c = zext i32 %$a to i64;%$d = shl i64 %$b, 32;OUT = or i64 %$c, %$d",
    "%$a = bitcast i64 IN to double;~;OUT = bitcast double %$a to i64",
    "%$low = and i64 IN, 4294967295;%$high = sub i64 IN, %$low;%$a = uitofp i64 %$low to double;%$b = fmul double %$a, 2.0;~;\
     %$c = fptoui double %$b to i64;%$d = lshr i64 %$c, 1;OUT = add i64 %$d, %$high",
    "%$a = bitcast i64 IN to <2 x i32>;~;OUT = bitcast <2 x i32> %$a to i64",
    "%$a = insertelement <2 x i64> zeroinitializer, i64 IN, i32 0;~;\
     %$b = shufflevector <2 x i64> %$a, <2 x i64> poison, <2 x i32> <i32 1, i32 0>;OUT = extractelement <2 x i64> %$b, i32 1",
    "%$a = insertvalue {i8, [2 x i64]} zeroinitializer, i64 IN, 1, 1;~;OUT = extractvalue {i8, [2 x i64]} %$a, 1, 1",
    "%$a = getelementptr i8, ptr null, i64 IN;~;OUT = ptrtoint ptr %$a to i64",
    "%$a = ptrtoint REF %holder to i64;%$b = sub i64 IN, %$a;~;%$c = ptrtoint REF %holder to i64;OUT = add i64 %$b, %$c",
    "%$a = freeze i64 IN;~;OUT = select i1 %flag, i64 %$a, i64 IN",
    "br label %$if;$if:;br i1 %flag, label %$then, label %$end;$then:;~;br label %$end;$end:;OUT = phi i64 [IN, %$if], [IN, %$then]",
    "br label %$in;$in:;br label %$loop;$loop:;OUT = phi i64 [IN, %$in], [%$a, %$loop];%$i = phi i64 [0, %$in], [%$j, %$loop];\
     %$a = add i64 OUT, 0;~;%$j = add i64 %$i, 1;%$c = icmp ult i64 %$j, 2;br i1 %$c, label %$loop, label %$end;$end:",
    "%$s = alloca i64;store i64 IN, ptr %$s;~;OUT = load i64, ptr %$s",
    "%$s = alloca [4 x i64];%$i = and i64 %n, 3;%$p = getelementptr [4 x i64], ptr %$s, i64 0, i64 %$i;store i64 IN, ptr %$p;~;OUT = load i64, ptr %$p",
    "%$s = alloca i64;%$t = alloca [16 x i8];%$p = getelementptr i8, ptr %$t, i64 8;store i64 IN, ptr %$s;~;\
     call void @llvm.memcpy.p0.p0.i64(ptr %$p, ptr %$s, i64 8, i1 false);~;OUT = load i64, ptr %$p",
    "%$s = alloca i64;%$t = alloca ptr;store ptr %$s, ptr %$t;%$p = load ptr, ptr %$t;store i64 IN, ptr %$p;~;OUT = load i64, ptr %$s",
    "%$s = alloca i64;%$i = ptrtoint ptr %$s to i64;store i64 IN, ptr %$s;~;%$p = inttoptr i64 %$i to ptr;OUT = load i64, ptr %$p",
    "%$s = alloca i64;%$t = alloca i64;%$p = select i1 %flag, ptr %$s, ptr %$t;store i64 IN, ptr %$p;~;OUT = load i64, ptr %$p",
    "%$s = alloca i64;store i64 0, ptr %$s;%$a = atomicrmw add ptr %$s, i64 IN monotonic;~;OUT = atomicrmw xchg ptr %$s, i64 0 monotonic",
    "%$s = alloca i64;store i64 0, ptr %$s;%$a = cmpxchg ptr %$s, i64 0, i64 IN monotonic monotonic;~;OUT = load i64, ptr %$s",
    "%$p = getelementptr i64, REF %holder, i64 2;store i64 IN, REF %$p;~;%$q = getelementptr i8, REF %holder, i64 16;OUT = load i64, REF %$q",
    "store i64 IN, ptr @word;~;OUT = load i64, ptr @word",
    "%$a = call i64 @same(i64 IN);~;OUT = call i64 @same(i64 %$a)",
    "%$a = call i64 @flip(i64 IN);~;OUT = call i64 @flip(i64 %$a)",
    "%$s = alloca i64;call void @put(ptr %$s, i64 IN);~;OUT = call i64 @get(ptr %$s)",
    "%$s = alloca [2 x i64];call void @put_twice(ptr %$s, i64 IN);~;%$p = getelementptr i8, ptr %$s, i64 8;OUT = load i64, ptr %$p",
    "call void @put(ptr @word, i64 IN);~;OUT = call i64 @get(ptr @word)",
];

const REF_TO_REF: &[&str] = &[
    "%$a = getelementptr i8, REF IN, i64 0;~;OUT = freeze REF %$a",
    "%$p = getelementptr REF, REF %holder, i64 1;store REF IN, REF %$p;~;OUT = load REF, REF %$p",
    "store REF IN, ptr @root;~;OUT = load REF, ptr @root",
    "%$a = insertelement <2 x REF> zeroinitializer, REF IN, i32 1;~;OUT = extractelement <2 x REF> %$a, i32 1",
    "%$s = alloca REF;store REF IN, ptr %$s;~;OUT = load REF, ptr %$s",
    "%$s = alloca REF;store REF %holder, ptr %$s;~;store REF IN, ptr %$s;OUT = load REF, ptr %$s",
    "%$s = alloca REF;call void @make(ptr sret(REF) %$s, REF IN);~;OUT = call REF @take(ptr byval(REF) %$s)",
    "%$s = alloca {i64, REF};%$a = insertvalue {i64, REF} zeroinitializer, REF IN, 1;store {i64, REF} %$a, ptr %$s;~;\
     %$p = getelementptr i8, ptr %$s, i64 8;OUT = load REF, ptr %$p",
];

const REF_TO_WORD: &[&str] = &[
    "OUT = ptrtoint REF IN to i64",
    "%$s = alloca REF;store REF IN, ptr %$s;~;OUT = load i64, ptr %$s",
    "%$p = getelementptr REF, REF %holder, i64 3;store REF IN, REF %$p;~;OUT = load i64, REF %$p",
    "OUT = call i64 @address_of(REF IN)",
];

const WORD_TO_REF: &[&str] = &[
    "OUT = inttoptr i64 IN to REF",
    "%$s = alloca i64;store i64 IN, ptr %$s;~;OUT = load REF, ptr %$s",
    "OUT = call REF @object_at(i64 IN)",
];

/// These collect by themselves.
const COLLECTING_WORD: &[&str] = &[
    "OUT = call i64 @same_later(i64 IN)",
    "%$s = alloca i64;store i64 IN, ptr %$s;OUT = call i64 @get_later(ptr %$s)",
];
const COLLECTING_REF: &[&str] = &["OUT = call REF @keep(REF IN)"];

const WORD_USES: &[&str] = &[
    "%$p = inttoptr i64 IN to ptr;store i64 1, ptr %$p",
    "%$p = inttoptr i64 IN to REF;%$a = load i64, REF %$p",
    "%$a = ptrtoint REF %object to i64;%$b = sub i64 IN, %$a;%$p = getelementptr i8, REF %object, i64 %$b;store i64 1, REF %$p",
];
const REF_USES: &[&str] = &[
    "store i64 1, REF IN",
    "%$a = load i64, REF IN",
    "%$p = addrspacecast REF IN to ptr;~;store i64 1, ptr %$p",
];

pub struct Laundering {
    pub text: String,
    #[allow(dead_code, reason = "only the properties ask")]
    pub collects_inside: bool,
}

pub fn laundering(seed: u64) -> Laundering {
    let mut rng = Rng::with_seed(seed);
    let (may_collect, length) = (rng.bool(), rng.usize(1..=8));
    let (mut lines, mut is_word, mut collects_inside) = (Vec::new(), false, false);
    for link in 0..=length {
        let (was_word, is_collecting) =
            (is_word, may_collect && link < length && rng.u8(..12) == 0);
        is_word ^= !is_collecting && rng.u8(..6) < if is_word { 1 } else { 4 };
        let choices = match (was_word, is_word) {
            (true, _) if link == length => WORD_USES,
            (false, _) if link == length => REF_USES,
            (true, _) if is_collecting => COLLECTING_WORD,
            (false, _) if is_collecting => COLLECTING_REF,
            (true, true) => WORD_TO_WORD,
            (false, false) => REF_TO_REF,
            (false, true) => REF_TO_WORD,
            (true, false) => WORD_TO_REF,
        };
        let input = if link == 0 { "%object".into() } else { format!("%v{}", link - 1) };
        let text =
            rng.choice(choices).unwrap().replace("IN", &input).replace("OUT", &format!("%v{link}"));
        for line in text.replace('$', &format!("l{link}.")).split(';') {
            let polls = line == "~" && may_collect && rng.usize(..length) == 0;
            collects_inside |= polls || is_collecting;
            lines.extend(if line == "~" {
                polls.then(|| "call void @poll()".into())
            } else {
                Some(line.to_owned())
            });
        }
    }
    let text = format!(
        r#"{DECLARATIONS}
define void @f0(i64 %n, i1 %flag) gc "statepoint-example" {{
  %holder = call REF @allocate(i64 64)
  %object = call REF @allocate(i64 64)
  {}
  call void @poll()
  call void @show(REF %object)
  ret void
}}
{HELPERS}"#,
        lines.join("\n  ")
    );
    Laundering { text: text.replace("REF", REF), collects_inside }
}
