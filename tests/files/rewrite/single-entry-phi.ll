; RUN: opt -S -passes=rewrite-statepoints-for-gc
; The phi gives way to %p, so there is one value to relocate and not two.
define void @f(ptr addrspace(1) %p) gc "coreclr" {
entry:
  br label %next
next:
  %same = phi ptr addrspace(1) [ %p, %entry ]
  call void @poll()
  call void (...) @use(ptr addrspace(1) %same, ptr addrspace(1) %p)
  ret void
}

declare void @poll()
declare void @use(...) "gc-leaf-function"

;>
;> define void @f(ptr addrspace(1) %p) gc "coreclr" {
;> entry:
;>   br label %next
;>
;> next:                                             ; preds = %entry
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%p, %p)
;>   call void (...) @use(ptr addrspace(1) %p.relocated, ptr addrspace(1) %p.relocated)
;>   ret void
;> }
;>
;> declare void @poll()
;>
;> declare void @use(...) #0
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #1
;>
;> attributes #0 = { "gc-leaf-function" }
;> attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
