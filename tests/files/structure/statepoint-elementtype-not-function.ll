; The callee's type is a function type.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(i32) @poll, i32 0, i32 0, i32 0, i32 0)
;                                                                                                                         ^^^^^
; | error[bad-statepoint]: `elementtype` must give the callee's function type, not `i32`
  ret void
}

;> gc.statepoint callee elementtype must be function type
;>   %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(i32) @poll, i32 0, i32 0, i32 0, i32 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
