; RUN: opt -S -passes=rewrite-statepoints-for-gc
; The marker makes a scalar merge its own base. On a vector it is ignored.
define void @f(ptr addrspace(1) %p, <2 x ptr addrspace(1)> %v, i1 %c) gc "coreclr" {
  %field = getelementptr i8, ptr addrspace(1) %p, i64 8
  %scalar = select i1 %c, ptr addrspace(1) %field, ptr addrspace(1) null, !is_base_value !0
  %fields = getelementptr i8, <2 x ptr addrspace(1)> %v, i64 8
  %vector = select i1 %c, <2 x ptr addrspace(1)> %fields, <2 x ptr addrspace(1)> zeroinitializer, !is_base_value !0
  call void @poll()
  call void (...) @use(ptr addrspace(1) %scalar, <2 x ptr addrspace(1)> %vector)
  ret void
}
!0 = !{}

declare void @poll()
declare void @use(...) "gc-leaf-function"

;>
;> define void @f(ptr addrspace(1) %p, <2 x ptr addrspace(1)> %v, i1 %c) gc "coreclr" {
;>   %field = getelementptr i8, ptr addrspace(1) %p, i64 8
;>   %scalar = select i1 %c, ptr addrspace(1) %field, ptr addrspace(1) null, !is_base_value !0
;>   %fields = getelementptr i8, <2 x ptr addrspace(1)> %v, i64 8
;>   %vector.base = select i1 %c, <2 x ptr addrspace(1)> %v, <2 x ptr addrspace(1)> zeroinitializer, !is_base_value !1
;>   %vector = select i1 %c, <2 x ptr addrspace(1)> %fields, <2 x ptr addrspace(1)> zeroinitializer, !is_base_value !0
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %scalar, <2 x ptr addrspace(1)> %vector, <2 x ptr addrspace(1)> %vector.base) ]
;>   %scalar.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%scalar, %scalar)
;>   %vector.relocated = call coldcc <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token %statepoint_token, i32 2, i32 1) ; (%vector.base, %vector)
;>   %vector.base.relocated = call coldcc <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token %statepoint_token, i32 2, i32 2) ; (%vector.base, %vector.base)
;>   call void (...) @use(ptr addrspace(1) %scalar.relocated, <2 x ptr addrspace(1)> %vector.relocated)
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
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token, i32 immarg, i32 immarg) #1
;>
;> attributes #0 = { "gc-leaf-function" }
;> attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
;>
;> !0 = !{}
;> !1 = !{}
