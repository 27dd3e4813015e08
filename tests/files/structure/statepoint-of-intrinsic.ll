; RUN: check
; RUN: opt -disable-output -passes=verify
; opt complains at the declaration first.
declare void @llvm.donothing()

define void @f(ptr %raw) gc "coreclr" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @llvm.donothing, i32 0, i32 0, i32 0, i32 0)
  ret void
}
