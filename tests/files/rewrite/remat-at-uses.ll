; RUN: opt -S -passes=rewrite-statepoints-for-gc
; One use and two safepoints: the pointer is rebuilt once, where it is used.
define void @f(ptr addrspace(1) %p, i64 %n) gc "coreclr" {
entry:
  %field = getelementptr i8, ptr addrspace(1) %p, i64 %n
  call void @poll()
  call void @poll()
  br label %next
next:
  store i8 0, ptr addrspace(1) %field
  ret void
}

declare void @poll()

;>
;> define void @f(ptr addrspace(1) %p, i64 %n) gc "coreclr" {
;> entry:
;>   %field = getelementptr i8, ptr addrspace(1) %p, i64 %n
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%p, %p)
;>   %statepoint_token1 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p.relocated) ]
;>   %p.relocated2 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token1, i32 0, i32 0) ; (%p.relocated, %p.relocated)
;>   br label %next
;>
;> next:                                             ; preds = %entry
;>   %field.remat = getelementptr i8, ptr addrspace(1) %p.relocated2, i64 %n
;>   store i8 0, ptr addrspace(1) %field.remat, align 1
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
