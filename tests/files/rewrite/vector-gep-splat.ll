; RUN: opt -S -passes=rewrite-statepoints-for-gc
; A scalar pointer is broadcast first, so that the base is a vector too.
@table = addrspace(1) global i64 0
define <2 x ptr addrspace(1)> @f(ptr addrspace(1) %p, <2 x i64> %at) gc "coreclr" {
  %fixed = getelementptr i8, ptr addrspace(1) @table, <2 x i64> %at
  %lanes = getelementptr i8, ptr addrspace(1) %p, <2 x i64> %at
  call void @poll()
  call void (...) @use(<2 x ptr addrspace(1)> %fixed)
  ret <2 x ptr addrspace(1)> %lanes
}

declare void @poll()
declare void @use(...) "gc-leaf-function"

;>
;> @table = addrspace(1) global i64 0
;>
;> define <2 x ptr addrspace(1)> @f(ptr addrspace(1) %p, <2 x i64> %at) gc "coreclr" {
;>   %fixed = getelementptr i8, <2 x ptr addrspace(1)> splat (ptr addrspace(1) @table), <2 x i64> %at
;>   %.splatinsert.base = insertelement <2 x ptr addrspace(1)> zeroinitializer, ptr addrspace(1) %p, i64 0, !is_base_value !0
;>   %.splatinsert = insertelement <2 x ptr addrspace(1)> poison, ptr addrspace(1) %p, i64 0
;>   %.splat.base = shufflevector <2 x ptr addrspace(1)> %.splatinsert.base, <2 x ptr addrspace(1)> poison, <2 x i32> zeroinitializer, !is_base_value !0
;>   %.splat = shufflevector <2 x ptr addrspace(1)> %.splatinsert, <2 x ptr addrspace(1)> poison, <2 x i32> zeroinitializer
;>   %lanes = getelementptr i8, <2 x ptr addrspace(1)> %.splat, <2 x i64> %at
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(<2 x ptr addrspace(1)> %lanes, <2 x ptr addrspace(1)> %.splat.base) ]
;>   %lanes.relocated = call coldcc <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token %statepoint_token, i32 1, i32 0) ; (%.splat.base, %lanes)
;>   %.splat.base.relocated = call coldcc <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token %statepoint_token, i32 1, i32 1) ; (%.splat.base, %.splat.base)
;>   call void (...) @use(<2 x ptr addrspace(1)> %fixed)
;>   ret <2 x ptr addrspace(1)> %lanes.relocated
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
;> declare <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token, i32 immarg, i32 immarg) #1
;>
;> attributes #0 = { "gc-leaf-function" }
;> attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
;>
;> !0 = !{}
