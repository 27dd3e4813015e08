; RUN: opt -S -passes=rewrite-statepoints-for-gc
; The copies from before and from inside the loop meet in a new phi.
define void @f(ptr addrspace(1) %p, i1 %again) gc "coreclr" {
entry:
  br label %loop
loop:
  store i8 0, ptr addrspace(1) %p
  call void @poll()
  br i1 %again, label %loop, label %done
done:
  ret void
}

declare void @poll()

;>
;> define void @f(ptr addrspace(1) %p, i1 %again) gc "coreclr" {
;> entry:
;>   br label %loop
;>
;> loop:                                             ; preds = %loop, %entry
;>   %.0 = phi ptr addrspace(1) [ %p, %entry ], [ %p.relocated, %loop ]
;>   store i8 0, ptr addrspace(1) %.0, align 1
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %.0) ]
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%.0, %.0)
;>   br i1 %again, label %loop, label %done
;>
;> done:                                             ; preds = %loop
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
