; This front end writes its own statepoints. It relocates %obj, and then reads
; through the old pointer, where the object may no longer be.

define i64 @stale(ptr addrspace(1) %obj) gc "statepoint-example" {
entry:
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
      i64 0, i32 0, ptr elementtype(void ()) @do_work, i32 0, i32 0, i32 0, i32 0)
      [ "gc-live"(ptr addrspace(1) %obj) ]
  %obj.moved = call coldcc ptr addrspace(1)
      @llvm.experimental.gc.relocate.p1(token %token, i32 0, i32 0)
  store i64 1, ptr addrspace(1) %obj.moved
  %value = load i64, ptr addrspace(1) %obj
  ret i64 %value
}

declare void @do_work()
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32, i32)
