declare void @collect()

define i64 @poll(i1 %asked, ptr addrspace(1) %obj)
    gc "statepoint-example" {
entry:
  br i1 %asked, label %slow, label %join
slow:
  %token = call token (i64, i32, ptr, i32, i32, ...)
      @llvm.experimental.gc.statepoint.p0(
          i64 0, i32 0,
          ptr elementtype(void ()) @collect,
          i32 0, i32 0, i32 0, i32 0)
      [ "gc-live"(ptr addrspace(1) %obj) ]
  %obj.new = call ptr addrspace(1)
      @llvm.experimental.gc.relocate.p1(
          token %token, i32 0, i32 0)
  br label %join
join:
  %now = phi ptr addrspace(1)
      [ %obj, %entry ], [ %obj, %slow ]
  %value = load i64, ptr addrspace(1) %now
  ret i64 %value
}
