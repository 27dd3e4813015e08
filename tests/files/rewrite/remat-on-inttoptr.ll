; RUN: opt -S -passes=rewrite-statepoints-for-gc
; A chain runs on through a cast that keeps the bits, and so misses its base.
define void @f(i64 %wide, i32 %narrow) gc "coreclr" {
  %a = inttoptr i64 %wide to ptr addrspace(1)
  %b = inttoptr i32 %narrow to ptr addrspace(1)
  %relocated = getelementptr i8, ptr addrspace(1) %a, i64 8
  %rebuilt = getelementptr i8, ptr addrspace(1) %b, i64 8
  call void @poll()
  call void (...) @use(ptr addrspace(1) %relocated, ptr addrspace(1) %rebuilt)
  ret void
}

declare void @poll()
declare void @use(...) "gc-leaf-function"

;>
;> define void @f(i64 %wide, i32 %narrow) gc "coreclr" {
;>   %a = inttoptr i64 %wide to ptr addrspace(1)
;>   %b = inttoptr i32 %narrow to ptr addrspace(1)
;>   %relocated = getelementptr i8, ptr addrspace(1) %a, i64 8
;>   %rebuilt = getelementptr i8, ptr addrspace(1) %b, i64 8
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %relocated, ptr addrspace(1) %a, ptr addrspace(1) %b) ]
;>   %relocated.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 0) ; (%a, %relocated)
;>   %a.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 1) ; (%a, %a)
;>   %b.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 2, i32 2) ; (%b, %b)
;>   %rebuilt.remat = getelementptr i8, ptr addrspace(1) %b.relocated, i64 8
;>   call void (...) @use(ptr addrspace(1) %relocated.relocated, ptr addrspace(1) %rebuilt.remat)
;>   ret void
;> }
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
