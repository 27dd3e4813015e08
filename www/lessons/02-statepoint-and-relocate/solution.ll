declare void @do_work()

define void @copy(ptr addrspace(1) %from,
                  ptr addrspace(1) %to)
    gc "statepoint-example" {
entry:
  %token = call token (i64, i32, ptr, i32, i32, ...)
      @llvm.experimental.gc.statepoint.p0(
          i64 0, i32 0,
          ptr elementtype(void ()) @do_work,
          i32 0, i32 0, i32 0, i32 0)
      [ "gc-live"(ptr addrspace(1) %from,
                  ptr addrspace(1) %to) ]

  %from.new = call ptr addrspace(1)
      @llvm.experimental.gc.relocate.p1(
          token %token, i32 0, i32 0)
  %to.new = call ptr addrspace(1)
      @llvm.experimental.gc.relocate.p1(
          token %token, i32 1, i32 1)

  %word = load i64, ptr addrspace(1) %from.new
  store i64 %word, ptr addrspace(1) %to.new
  ret void
}
