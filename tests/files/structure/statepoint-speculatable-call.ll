; RUN: check
; RUN: opt -disable-output -passes=verify
; A statepoint has effects.
define void @f(ptr %raw) gc "coreclr" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) speculatable
  ret void
}
declare void @poll()
