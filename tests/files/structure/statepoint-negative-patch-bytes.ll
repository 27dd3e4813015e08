; Patch bytes cannot be negative.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 -4, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
;                                                                                                 ^^
; | error[bad-statepoint]: the number of patch bytes cannot be negative
  ret void
}

;> gc.statepoint number of patchable bytes must be positive
;>   %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 -4, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
