; Indices are literals.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %tok, i32 0, i32 %n)
;                                                                                     ^^
; | error[bad-statepoint]: this operand must be an integer literal, not `%n`
  ret void
}

;> immarg operand has non-immediate parameter
;>   %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %tok, i32 0, i32 %n)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
