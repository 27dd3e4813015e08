; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Each vector operation on derived pointers gets a twin. A broadcast ignores its second operand.
define ptr addrspace(1) @f(ptr addrspace(1) %p, <2 x ptr addrspace(1)> %v) gc "coreclr" {
  %field = getelementptr i8, ptr addrspace(1) %p, i64 8
  %in = insertelement <2 x ptr addrspace(1)> %v, ptr addrspace(1) %field, i32 0
  %all = shufflevector <2 x ptr addrspace(1)> %in, <2 x ptr addrspace(1)> %v, <2 x i32> zeroinitializer
  %mixed = shufflevector <2 x ptr addrspace(1)> %all, <2 x ptr addrspace(1)> %v, <2 x i32> <i32 1, i32 2>
  %out = extractelement <2 x ptr addrspace(1)> %mixed, i32 0
  call void @poll()
  ret ptr addrspace(1) %out
}

declare void @poll()

;>
;> define ptr addrspace(1) @f(ptr addrspace(1) %p, <2 x ptr addrspace(1)> %v) gc "coreclr" {
;>   %field = getelementptr i8, ptr addrspace(1) %p, i64 8
;>   %in.base = insertelement <2 x ptr addrspace(1)> %v, ptr addrspace(1) %p, i32 0, !is_base_value !0
;>   %in = insertelement <2 x ptr addrspace(1)> %v, ptr addrspace(1) %field, i32 0
;>   %all.base = shufflevector <2 x ptr addrspace(1)> %in.base, <2 x ptr addrspace(1)> poison, <2 x i32> zeroinitializer, !is_base_value !0
;>   %all = shufflevector <2 x ptr addrspace(1)> %in, <2 x ptr addrspace(1)> %v, <2 x i32> zeroinitializer
;>   %mixed.base = shufflevector <2 x ptr addrspace(1)> %all.base, <2 x ptr addrspace(1)> %v, <2 x i32> <i32 1, i32 2>, !is_base_value !0
;>   %mixed = shufflevector <2 x ptr addrspace(1)> %all, <2 x ptr addrspace(1)> %v, <2 x i32> <i32 1, i32 2>
;>   %out.base = extractelement <2 x ptr addrspace(1)> %mixed.base, i32 0, !is_base_value !0
;>   %out = extractelement <2 x ptr addrspace(1)> %mixed, i32 0
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %out, ptr addrspace(1) %out.base) ]
;>   %out.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 0) ; (%out.base, %out)
;>   %out.base.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 1) ; (%out.base, %out.base)
;>   ret ptr addrspace(1) %out.relocated
;> }
;>
;> declare void @poll()
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
;>
;> !0 = !{}
