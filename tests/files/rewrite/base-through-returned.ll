; RUN: opt -S -passes=rewrite-statepoints-for-gc
; The bare call is its own base, and a cast of it has the base of its argument.
define void @f(ptr addrspace(1) %p) gc "coreclr" {
  %same = call ptr addrspace(1) @identity(ptr addrspace(1) %p)
  %cast = bitcast ptr addrspace(1) %same to ptr addrspace(1)
  call void @poll()
  call void (...) @use(ptr addrspace(1) %same, ptr addrspace(1) %cast)
  ret void
}
declare ptr addrspace(1) @identity(ptr addrspace(1) returned) "gc-leaf-function"

declare void @poll()
declare void @use(...) "gc-leaf-function"

;>
;> define void @f(ptr addrspace(1) %p) gc "coreclr" {
;>   %same = call ptr addrspace(1) @identity(ptr addrspace(1) %p)
;>   %cast = bitcast ptr addrspace(1) %same to ptr addrspace(1)
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %same, ptr addrspace(1) %cast, ptr addrspace(1) %p) ]
;>   %same.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%same, %same)
;>   %cast.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 2, i32 1) ; (%p, %cast)
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 2, i32 2) ; (%p, %p)
;>   call void (...) @use(ptr addrspace(1) %same.relocated, ptr addrspace(1) %cast.relocated)
;>   ret void
;> }
;>
;> declare ptr addrspace(1) @identity(ptr addrspace(1) returned) #0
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
