; A token is no longer an i32. Only strict reading refuses this.
; RUN: opt -disable-output -passes=verify

declare void @poll()
declare i32 @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %tok = call i32 (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  ret void
}

;> Intrinsic has incorrect return type!
;>   %tok = call i32 (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
