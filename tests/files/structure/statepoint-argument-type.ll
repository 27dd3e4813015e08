; Arguments have the callee's parameter types.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i64)) @poll, i32 1, i32 0, i32 %n, i32 0, i32 0)
;                                                                                                                                                         ^^
; | error[bad-statepoint]: expected `i64` here, but `%n` is `i32`
  ret void
}

;> gc.statepoint call argument does not match wrapped function type
;>   %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (i64)) @poll, i32 1, i32 0, i32 %n, i32 0, i32 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
