; RUN: opt -S -passes=function(mem2reg),rewrite-statepoints-for-gc
; An assumption about a slot, or a fake use of it, does not keep it.
define void @f(ptr addrspace(1) %p) gc "coreclr" {
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %slot
  call void @llvm.assume(i1 true) [ "align"(ptr %slot, i64 8), "nonnull"(ptr addrspace(1) %p) ]
  call void (...) @llvm.fake.use(ptr %slot)
  ret void
}

;>
;> define void @f(ptr addrspace(1) %p) gc "coreclr" {
;>   call void @llvm.assume(i1 true) [ "ignore"(ptr poison, i64 8), "nonnull"(ptr addrspace(1) %p) ]
;>   ret void
;> }
;>
;> declare void @llvm.assume(i1)
;>
;> declare void @llvm.fake.use(...)
