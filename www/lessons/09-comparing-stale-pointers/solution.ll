@empty = addrspace(1) global i64 0
declare void @do_work()
declare void @report(i1, i1, i1) "gc-leaf-function"

define void @compare(ptr addrspace(1) %a,
                     ptr addrspace(1) %b)
    gc "statepoint-example" {
entry:
  %empty = icmp eq ptr addrspace(1) %b, @empty
  %token = call token (i64, i32, ptr, i32, i32, ...)
      @llvm.experimental.gc.statepoint.p0(
          i64 0, i32 0,
          ptr elementtype(void ()) @do_work,
          i32 0, i32 0, i32 0, i32 0)
      [ "gc-live"(ptr addrspace(1) %a) ]
  %a.new = call ptr addrspace(1)
      @llvm.experimental.gc.relocate.p1(
          token %token, i32 0, i32 0)

  %frozen = freeze ptr addrspace(1) %b
  %unset = icmp eq ptr addrspace(1) %frozen, null
  %same = icmp eq ptr addrspace(1) %a, %b
  call void @report(i1 %unset, i1 %same, i1 %empty)
  ret void
}
