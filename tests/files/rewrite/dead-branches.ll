; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Constant and two-faced branches fold, and the compare that fed one no longer keeps %q alive.
define ptr addrspace(1) @f(ptr addrspace(1) %p, ptr addrspace(1) %q) gc "coreclr" {
entry:
  call void @poll()
  %same = icmp eq ptr addrspace(1) %p, %q
  br i1 %same, label %next, label %next
next:
  br i1 false, label %never, label %join
never:
  call void @take(ptr addrspace(1) %q)
  br label %join
join:
  %r = phi ptr addrspace(1) [ %p, %next ], [ %q, %never ]
  ret ptr addrspace(1) %r
}

declare void @poll()
declare void @take(ptr addrspace(1))

;>
;> define ptr addrspace(1) @f(ptr addrspace(1) %p, ptr addrspace(1) %q) gc "coreclr" {
;> entry:
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%p, %p)
;>   br label %next
;>
;> next:                                             ; preds = %entry
;>   br label %join
;>
;> join:                                             ; preds = %next
;>   ret ptr addrspace(1) %p.relocated
;> }
;>
;> declare void @poll()
;>
;> declare void @take(ptr addrspace(1))
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
