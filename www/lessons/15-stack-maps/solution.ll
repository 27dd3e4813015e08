declare void @do_work()

define void @copy(ptr addrspace(1) %array,
                  ptr addrspace(1) %log)
    gc "statepoint-example" {
entry:
  %item = getelementptr i64,
      ptr addrspace(1) %array, i64 2

  %token = call token (i64, i32, ptr, i32, i32, ...)
      @llvm.experimental.gc.statepoint.p0(
          i64 0, i32 0,
          ptr elementtype(void ()) @do_work,
          i32 0, i32 0, i32 0, i32 0)
      [ "gc-live"(ptr addrspace(1) %array,
                  ptr addrspace(1) %item,
                  ptr addrspace(1) %log) ]

  %item.new = call ptr addrspace(1)
      @llvm.experimental.gc.relocate.p1(
          token %token, i32 0, i32 1)
  %log.new = call ptr addrspace(1)
      @llvm.experimental.gc.relocate.p1(
          token %token, i32 2, i32 2)

  %value = load i64, ptr addrspace(1) %item.new
  store i64 %value, ptr addrspace(1) %log.new
  ret void
}
