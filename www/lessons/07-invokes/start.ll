declare void @may_throw()
declare i32 @personality(...)

define void @attempt(ptr addrspace(1) %job)
    gc "statepoint-example"
    personality ptr @personality {
entry:
  %token = invoke token (i64, i32, ptr, i32, i32, ...)
      @llvm.experimental.gc.statepoint.p0(
          i64 0, i32 0,
          ptr elementtype(void ()) @may_throw,
          i32 0, i32 0, i32 0, i32 0)
      [ "gc-live"(ptr addrspace(1) %job) ]
      to label %done unwind label %failed
done:
  %job.done = call ptr addrspace(1)
      @llvm.experimental.gc.relocate.p1(
          token %token, i32 0, i32 0)
  store i64 1, ptr addrspace(1) %job.done
  ret void
failed:
  %pad = landingpad token cleanup
  store i64 -1, ptr addrspace(1) %job
  ret void
}
