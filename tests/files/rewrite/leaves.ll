; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Only the last call may collect.
define ptr addrspace(1) @f(ptr addrspace(1) %p) gc "coreclr" {
  call void @poll() "gc-leaf-function"="false"
  call void (...) @use(ptr addrspace(1) %p)
  call void @llvm.donothing()
  call void asm "nop", ""() "gc-leaf-function"
  call void @poll() nounwind memory(none)
  ret ptr addrspace(1) %p
}
declare void @llvm.donothing()

declare void @poll()
declare void @use(...) "gc-leaf-function"

;>
;> define ptr addrspace(1) @f(ptr addrspace(1) %p) gc "coreclr" {
;>   call void @poll() #1
;>   call void (...) @use(ptr addrspace(1) %p)
;>   call void @llvm.donothing()
;>   call void asm "nop", ""() #0
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) #2 [ "gc-live"(ptr addrspace(1) %p) ]
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%p, %p)
;>   ret ptr addrspace(1) %p.relocated
;> }
;>
;> declare void @llvm.donothing()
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
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #3
;>
;> attributes #0 = { "gc-leaf-function" }
;> attributes #1 = { "gc-leaf-function"="false" }
;> attributes #2 = { nounwind }
;> attributes #3 = { nocallback nofree nosync nounwind willreturn memory(none) }
