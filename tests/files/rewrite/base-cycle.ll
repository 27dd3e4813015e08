; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Merges that feed each other get twins, although only bases enter the cycle.
define void @f(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "coreclr" {
entry:
  br label %loop
loop:
  %current = phi ptr addrspace(1) [ %p, %entry ], [ %next, %loop ]
  %next = select i1 %c, ptr addrspace(1) %current, ptr addrspace(1) %q
  call void @poll()
  br label %loop
}

declare void @poll()

;>
;> define void @f(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "coreclr" {
;> entry:
;>   br label %loop
;>
;> loop:                                             ; preds = %loop, %entry
;>   %.0 = phi ptr addrspace(1) [ %q, %entry ], [ %q.relocated, %loop ]
;>   %current.base = phi ptr addrspace(1) [ %p, %entry ], [ %next.base.relocated, %loop ], !is_base_value !0
;>   %current = phi ptr addrspace(1) [ %p, %entry ], [ %next.relocated, %loop ]
;>   %next.base = select i1 %c, ptr addrspace(1) %current.base, ptr addrspace(1) %.0, !is_base_value !0
;>   %next = select i1 %c, ptr addrspace(1) %current, ptr addrspace(1) %.0
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %next.base, ptr addrspace(1) %.0, ptr addrspace(1) %next) ]
;>   %next.base.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%next.base, %next.base)
;>   %q.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 1) ; (%.0, %.0)
;>   %next.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 2) ; (%next.base, %next)
;>   br label %loop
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
;>
;> !0 = !{}
