; RUN: opt -S -passes=rewrite-statepoints-for-gc
; The routine gets bases and offsets. A constant has the base null.
@source = addrspace(1) global i64 0
define void @f(ptr addrspace(1) %to, i64 %n) gc "coreclr" {
  %inside = getelementptr i8, ptr addrspace(1) %to, i64 %n
  call void @llvm.memmove.element.unordered.atomic.p1.p1.i64(ptr addrspace(1) align 4 %inside, ptr addrspace(1) align 4 @source, i64 %n, i32 4)
  ret void
}
declare void @llvm.memmove.element.unordered.atomic.p1.p1.i64(ptr addrspace(1), ptr addrspace(1), i64, i32)

;>
;> @source = addrspace(1) global i64 0
;>
;> define void @f(ptr addrspace(1) %to, i64 %n) gc "coreclr" {
;>   %inside = getelementptr i8, ptr addrspace(1) %to, i64 %n
;>   %1 = ptrtoint ptr addrspace(1) %to to i64
;>   %2 = ptrtoint ptr addrspace(1) %inside to i64
;>   %3 = sub i64 %2, %1
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void (ptr addrspace(1), i64, ptr addrspace(1), i64, i64)) @__llvm_memmove_element_unordered_atomic_safepoint_4, i32 5, i32 0, ptr addrspace(1) %to, i64 %3, ptr addrspace(1) null, i64 ptrtoint (ptr addrspace(1) @source to i64), i64 %n, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %to) ]
;>   %to.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%to, %to)
;>   %inside.remat = getelementptr i8, ptr addrspace(1) %to.relocated, i64 %n
;>   ret void
;> }
;>
;> declare void @llvm.memmove.element.unordered.atomic.p1.p1.i64(ptr addrspace(1), ptr addrspace(1), i64, i32)
;>
;> declare void @__tmp_use(...)
;>
;> declare void @__llvm_memmove_element_unordered_atomic_safepoint_4(ptr addrspace(1), i64, ptr addrspace(1), i64, i64)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
