; RUN: opt -S -passes=rewrite-statepoints-for-gc
; The compare outlives its branch, since a dead block still uses it when the branch is folded.
define void @f(ptr addrspace(1) %p) gc "coreclr" {
entry:
  call void @poll()
  %empty = icmp eq ptr addrspace(1) %p, null
  br i1 %empty, label %done, label %done
never:
  %full = xor i1 %empty, true
  ret void
done:
  ret void
}

declare void @poll()

;>
;> define void @f(ptr addrspace(1) %p) gc "coreclr" {
;> entry:
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%p, %p)
;>   %empty = icmp eq ptr addrspace(1) %p.relocated, null
;>   br label %done
;>
;> done:                                             ; preds = %entry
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
