; RUN: opt -S -passes=rewrite-statepoints-for-gc
; A vector of constant indices counts as variable.
define <2 x ptr addrspace(1)> @f(<2 x ptr addrspace(1)> %v) gc "coreclr" {
  %a = getelementptr i8, <2 x ptr addrspace(1)> %v, <2 x i64> <i64 1, i64 2>
  %b = getelementptr i8, <2 x ptr addrspace(1)> %a, <2 x i64> <i64 4, i64 4>
  %c = getelementptr i8, <2 x ptr addrspace(1)> %b, <2 x i64> zeroinitializer
  call void @poll()
  ret <2 x ptr addrspace(1)> %c
}

declare void @poll()

;>
;> define <2 x ptr addrspace(1)> @f(<2 x ptr addrspace(1)> %v) gc "coreclr" {
;>   %a = getelementptr i8, <2 x ptr addrspace(1)> %v, <2 x i64> <i64 1, i64 2>
;>   %b = getelementptr i8, <2 x ptr addrspace(1)> %a, <2 x i64> <i64 4, i64 4>
;>   %c = getelementptr i8, <2 x ptr addrspace(1)> %b, <2 x i64> zeroinitializer
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(<2 x ptr addrspace(1)> %c, <2 x ptr addrspace(1)> %v) ]
;>   %c.relocated = call coldcc <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token %statepoint_token, i32 1, i32 0) ; (%v, %c)
;>   %v.relocated = call coldcc <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token %statepoint_token, i32 1, i32 1) ; (%v, %v)
;>   ret <2 x ptr addrspace(1)> %c.relocated
;> }
;>
;> declare void @poll()
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token, i32 immarg, i32 immarg) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
