; RUN: opt -S -passes=rewrite-statepoints-for-gc
; The result comes first, and exists only if it is used. An argument is relocated though nothing reads it.
define ptr addrspace(1) @f(ptr addrspace(1) %kept, ptr addrspace(1) %passed) gc "coreclr" {
  %unused = call ptr addrspace(1) @make()
  call void @take(ptr addrspace(1) %passed)
  %new = call ptr addrspace(1) @make()
  store ptr addrspace(1) %kept, ptr addrspace(1) %new
  ret ptr addrspace(1) %new
}

declare ptr addrspace(1) @make()
declare void @take(ptr addrspace(1))

;>
;> define ptr addrspace(1) @f(ptr addrspace(1) %kept, ptr addrspace(1) %passed) gc "coreclr" {
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(ptr addrspace(1) ()) @make, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %kept, ptr addrspace(1) %passed) ]
;>   %kept.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%kept, %kept)
;>   %passed.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 1) ; (%passed, %passed)
;>   %statepoint_token1 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void (ptr addrspace(1))) @take, i32 1, i32 0, ptr addrspace(1) %passed.relocated, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %kept.relocated, ptr addrspace(1) %passed.relocated) ]
;>   %kept.relocated2 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token1, i32 0, i32 0) ; (%kept.relocated, %kept.relocated)
;>   %passed.relocated3 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token1, i32 1, i32 1) ; (%passed.relocated, %passed.relocated)
;>   %statepoint_token4 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(ptr addrspace(1) ()) @make, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %kept.relocated2) ]
;>   %new5 = call ptr addrspace(1) @llvm.experimental.gc.result.p1(token %statepoint_token4)
;>   %kept.relocated6 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token4, i32 0, i32 0) ; (%kept.relocated2, %kept.relocated2)
;>   store ptr addrspace(1) %kept.relocated6, ptr addrspace(1) %new5, align 8
;>   ret ptr addrspace(1) %new5
;> }
;>
;> declare ptr addrspace(1) @make()
;>
;> declare void @take(ptr addrspace(1))
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #0
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.result.p1(token) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
