; The second trailing operand is a literal.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 %n)
;                                                                                                                                                             ^^
; | error[bad-statepoint]: the call arguments of a statepoint must be followed by `i32 0, i32 0`
  ret void
}

;> gc.statepoint number of deoptimization arguments must be constant integer
;>   %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 %n)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
