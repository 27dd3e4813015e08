; The argument count is the callee's.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 1, i32 0, i32 %n, i32 0, i32 0)
;                                                                                                                                        ^
; | error[bad-statepoint]: the argument count is 1, but the callee takes 0
  ret void
}

;> gc.statepoint mismatch in number of call args
;>   %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 1, i32 0, i32 %n, i32 0, i32 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
