; RUN: opt -S -passes=rewrite-statepoints-for-gc -rs4gc-remat-derived-at-uses=false
; Without that stage, the pointer is rebuilt after the safepoint.
define void @f(ptr addrspace(1) %p) gc "coreclr" {
entry:
  %field = getelementptr i8, ptr addrspace(1) %p, i64 8
  call void @poll()
  br label %next
next:
  store i8 0, ptr addrspace(1) %field
  ret void
}

declare void @poll()

;>
;> define void @f(ptr addrspace(1) %p) gc "coreclr" {
;> entry:
;>   %field = getelementptr i8, ptr addrspace(1) %p, i64 8
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%p, %p)
;>   %field.remat = getelementptr i8, ptr addrspace(1) %p.relocated, i64 8
;>   br label %next
;>
;> next:                                             ; preds = %entry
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
