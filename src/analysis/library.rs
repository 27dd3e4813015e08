//! The C and C++ library functions that LLVM knows, and so takes for leaves.

use crate::ir::{Function, FunctionView, Inst};

pub fn matches(view: FunctionView, _call: &Inst, callee: &Function) -> bool {
    ["malloc", "round"].contains(&&view.module.symbols[callee.name])
}
