; RUN: opt -S -passes=function(mem2reg),rewrite-statepoints-for-gc
; `!nonnull` becomes an assumption unless it is known, and `!noundef` of nothing ends the path.
define void @f(ptr addrspace(1) %p, ptr addrspace(1) nonnull %known) gc "coreclr" {
  %a = alloca ptr addrspace(1)
  %b = alloca ptr addrspace(1)
  %empty = alloca i8
  store ptr addrspace(1) %p, ptr %a
  store ptr addrspace(1) %known, ptr %b
  %x = load ptr addrspace(1), ptr %a, !nonnull !{}, !noundef !{}
  %y = load ptr addrspace(1), ptr %b, !nonnull !{}, !noundef !{}
  call void (...) @keep(ptr addrspace(1) %x, ptr addrspace(1) %y)
  %z = load i8, ptr %empty, !noundef !{}
  call void @poll()
  ret void
}
declare void @poll()
declare void @keep(...) "gc-leaf-function"

;>
;> define void @f(ptr addrspace(1) %p, ptr addrspace(1) nonnull %known) gc "coreclr" {
;>   %1 = icmp ne ptr addrspace(1) %p, null
;>   call void @llvm.assume(i1 %1)
;>   call void (...) @keep(ptr addrspace(1) %p, ptr addrspace(1) %known)
;>   unreachable
;> }
;>
;> declare void @poll()
;>
;> declare void @keep(...) #0
;>
;> declare void @llvm.assume(i1)
;>
;> attributes #0 = { "gc-leaf-function" }
