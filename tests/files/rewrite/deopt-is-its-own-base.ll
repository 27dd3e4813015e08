; RUN: opt -S -passes=rewrite-statepoints-for-gc
; The last safepoint at which a pointer is live decides its base everywhere.
define void @f(ptr addrspace(1) %p) gc "coreclr" {
  %first = getelementptr i8, ptr addrspace(1) %p, i64 8
  %last = getelementptr i8, ptr addrspace(1) %p, i64 16
  call void @poll() [ "deopt"(ptr addrspace(1) %first) ]
  call void @poll() [ "deopt"(ptr addrspace(1) %last) ]
  store i8 0, ptr addrspace(1) %first
  ret void
}

declare void @poll()

;>
;> define void @f(ptr addrspace(1) %p) gc "coreclr" {
;>   %first = getelementptr i8, ptr addrspace(1) %p, i64 8
;>   %last = getelementptr i8, ptr addrspace(1) %p, i64 16
;>   %first.remat = getelementptr i8, ptr addrspace(1) %p, i64 8
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "deopt"(ptr addrspace(1) %first.remat), "gc-live"(ptr addrspace(1) %last, ptr addrspace(1) %p) ]
;>   %last.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%last, %last)
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 1) ; (%p, %p)
;>   %statepoint_token2 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "deopt"(ptr addrspace(1) %last.relocated), "gc-live"(ptr addrspace(1) %last.relocated, ptr addrspace(1) %p.relocated) ]
;>   %last.relocated3 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token2, i32 0, i32 0) ; (%last.relocated, %last.relocated)
;>   %p.relocated4 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token2, i32 1, i32 1) ; (%p.relocated, %p.relocated)
;>   %first.remat1 = getelementptr i8, ptr addrspace(1) %p.relocated4, i64 8
;>   store i8 0, ptr addrspace(1) %first.remat1, align 1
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
