; RUN: opt -S -passes=rewrite-statepoints-for-gc
; The compare moves to its branch, which makes %p live across the call.
define void @f(ptr addrspace(1) %p) gc "coreclr" {
entry:
  %is.null = icmp eq ptr addrspace(1) %p, null
  br label %next
next:
  call void @poll()
  br i1 %is.null, label %next, label %done
done:
  ret void
}

declare void @poll()

;>
;> define void @f(ptr addrspace(1) %p) gc "coreclr" {
;> entry:
;>   br label %next
;>
;> next:                                             ; preds = %next, %entry
;>   %.0 = phi ptr addrspace(1) [ %p, %entry ], [ %p.relocated, %next ]
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %.0) ]
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%.0, %.0)
;>   %is.null = icmp eq ptr addrspace(1) %p.relocated, null
;>   br i1 %is.null, label %next, label %done
;>
;> done:                                             ; preds = %next
;>   ret void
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
