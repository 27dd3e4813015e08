; Only the slow path has a statepoint, but the phi takes the old %obj on both.
; It is good on one edge and stale on the other, so it is poisoned.

define i64 @merge(i1 %rare, ptr addrspace(1) %obj) gc "statepoint-example" {
entry:
  br i1 %rare, label %slow, label %join

slow:
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
      i64 0, i32 0, ptr elementtype(void ()) @do_work, i32 0, i32 0, i32 0, i32 0)
      [ "gc-live"(ptr addrspace(1) %obj) ]
  %obj.moved = call coldcc ptr addrspace(1)
      @llvm.experimental.gc.relocate.p1(token %token, i32 0, i32 0)
  br label %join

join:
  %merged = phi ptr addrspace(1) [ %obj, %entry ], [ %obj, %slow ]
  %value = load i64, ptr addrspace(1) %merged
  ret i64 %value
}

declare void @do_work()
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32, i32)
