; RUN: check
; RUN: rewrite
define void @f(ptr addrspace(1) %to, ptr %from) gc "coreclr" {
  call void @llvm.memmove.element.unordered.atomic.p1.p0.i64(ptr addrspace(1) align 8 %to, ptr align 8 %from, i64 64, i32 8)
;                                                                                                      ^^^^^
; | warning[opt-fails]: `opt` 22 crashes when it seeks the base of the unmanaged pointer `%from`
  ret void
}
declare void @llvm.memmove.element.unordered.atomic.p1.p0.i64(ptr addrspace(1), ptr, i64, i32)

;>
;> define void @f(ptr addrspace(1) %to, ptr %from) gc "coreclr" {
;>   %1 = ptrtoint ptr addrspace(1) %to to i64
;>   %2 = ptrtoint ptr addrspace(1) %to to i64
;>   %3 = sub i64 %2, %1
;>   %4 = ptrtoint ptr %from to i64
;>   %5 = ptrtoint ptr %from to i64
;>   %6 = sub i64 %5, %4
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void (ptr addrspace(1), i64, ptr, i64, i64)) @__llvm_memmove_element_unordered_atomic_safepoint_8, i32 5, i32 0, ptr addrspace(1) %to, i64 %3, ptr %from, i64 %6, i64 64, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %to) ]
;>   %to.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%to, %to)
;>   ret void
;> }
;>
;> declare void @llvm.memmove.element.unordered.atomic.p1.p0.i64(ptr addrspace(1), ptr, i64, i32)
;>
;> declare void @__tmp_use(...)
;>
;> declare void @__llvm_memmove_element_unordered_atomic_safepoint_8(ptr addrspace(1), i64, ptr, i64, i64)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
;> warning[opt-fails]: `opt` 22 crashes when it seeks the base of the unmanaged pointer `%from`
;>  --> <stdin>:4:104
;>   |
;> 4 |   call void @llvm.memmove.element.unordered.atomic.p1.p0.i64(ptr addrspace(1) align 8 %to, ptr align 8 %from, i64 64, i32 8)
;>   |                                                                                                        ^^^^^
;>   |
;>   = help: This rewrite passes it as its own base, with offset 0. If the call cannot collect, mark it `"gc-leaf-function"`.
;>
;> exit status: 1
