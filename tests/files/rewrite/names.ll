; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Unnamed values stay unnamed, and quoted names keep their quotes.
define void @f(ptr addrspace(1) %0, ptr addrspace(1) %"two words", i1 %c) gc "coreclr" {
  %2 = getelementptr i8, ptr addrspace(1) %0, i64 8
  %3 = select i1 %c, ptr addrspace(1) %2, ptr addrspace(1) %"two words"
  call void @poll()
  call void (...) @use(ptr addrspace(1) %2, ptr addrspace(1) %3, ptr addrspace(1) %"two words")
  ret void
}

declare void @poll()
declare void @use(...) "gc-leaf-function"

;>
;> define void @f(ptr addrspace(1) %0, ptr addrspace(1) %"two words", i1 %c) gc "coreclr" {
;>   %2 = getelementptr i8, ptr addrspace(1) %0, i64 8
;>   %base_select = select i1 %c, ptr addrspace(1) %0, ptr addrspace(1) %"two words", !is_base_value !0
;>   %3 = select i1 %c, ptr addrspace(1) %2, ptr addrspace(1) %"two words"
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %3, ptr addrspace(1) %"two words", ptr addrspace(1) %0, ptr addrspace(1) %base_select) ]
;>   %4 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 3, i32 0) ; (%base_select, %3)
;>   %"two words.relocated" = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 1) ; (%"two words", %"two words")
;>   %5 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 2, i32 2) ; (%0, %0)
;>   %base_select.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 3, i32 3) ; (%base_select, %base_select)
;>   %.remat = getelementptr i8, ptr addrspace(1) %5, i64 8
;>   call void (...) @use(ptr addrspace(1) %.remat, ptr addrspace(1) %4, ptr addrspace(1) %"two words.relocated")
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
;>
;> !0 = !{}
