; RUN: check
; RUN: opt -disable-output -passes=verify
; The position counts the operands of the statepoint.
define void @f(ptr %raw) gc "coreclr" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) allocsize(2)
  ret void
}
declare void @poll()
