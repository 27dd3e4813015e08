; RUN: opt -S -passes=rewrite-statepoints-for-gc -rs4gc-allow-statepoint-with-no-deopt-info=false
; The call without a bundle stays plain.
define ptr addrspace(1) @f(ptr addrspace(1) %p) gc "coreclr" {
  call void @poll()
  call void @poll() [ "deopt"() ]
  ret ptr addrspace(1) %p
}

declare void @poll()

;>
;> define ptr addrspace(1) @f(ptr addrspace(1) %p) gc "coreclr" {
;>   call void @poll()
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "deopt"(), "gc-live"(ptr addrspace(1) %p) ]
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%p, %p)
;>   ret ptr addrspace(1) %p.relocated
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
