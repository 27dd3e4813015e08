; A result has the callee's return type.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(i32 ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %r = call i64 @llvm.experimental.gc.result.i64(token %tok)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[bad-statepoint]: the wrapped call returns `i32`, not `i64`
  ret void
}

;> gc.result result type does not match wrapped callee
;>   %r = call i64 @llvm.experimental.gc.result.i64(token %tok)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
