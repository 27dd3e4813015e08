; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Each step costs one more here, so two variable steps reach the threshold.
target triple = "aarch64-unknown-linux-gnu"
define ptr addrspace(1) @f(ptr addrspace(1) %p, i64 %n) gc "coreclr" {
  %one = getelementptr i8, ptr addrspace(1) %p, i64 %n
  %two = getelementptr i8, ptr addrspace(1) %one, i64 %n
  call void @poll()
  ret ptr addrspace(1) %two
}

declare void @poll()

;> target triple = "aarch64-unknown-linux-gnu"
;>
;> define ptr addrspace(1) @f(ptr addrspace(1) %p, i64 %n) gc "coreclr" {
;>   %one = getelementptr i8, ptr addrspace(1) %p, i64 %n
;>   %two = getelementptr i8, ptr addrspace(1) %one, i64 %n
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %two, ptr addrspace(1) %p) ]
;>   %two.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 0) ; (%p, %two)
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 1) ; (%p, %p)
;>   ret ptr addrspace(1) %two.relocated
;> }
;>
;> declare void @poll()
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
