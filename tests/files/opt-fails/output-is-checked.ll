; RUN: check
; RUN: opt -disable-output -passes=rewrite-statepoints-for-gc
; Only the check of the output notices that the marker would get a relocated slot.
define void @f() gc "coreclr" {
  %slot = alloca i8, addrspace(1)
  call void @poll()
  call void @llvm.lifetime.end.p1(ptr addrspace(1) %slot)
  ret void
}
declare void @poll()
