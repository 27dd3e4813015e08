; RUN: check
; RUN: rewrite
; The base is cast as the pointer is.
define <1 x ptr addrspace(1)> @f(ptr addrspace(1) %p) gc "coreclr" {
  %field = getelementptr i8, ptr addrspace(1) %p, i64 8
  %lane = bitcast ptr addrspace(1) %field to <1 x ptr addrspace(1)>
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 can crash when it seeks the base of `%lane`, a `bitcast` between a pointer and a vector
  call void @poll()
  ret <1 x ptr addrspace(1)> %lane
}

declare void @poll()

;>
;> define <1 x ptr addrspace(1)> @f(ptr addrspace(1) %p) gc "coreclr" {
;>   %field = getelementptr i8, ptr addrspace(1) %p, i64 8
;>   %lane.base = bitcast ptr addrspace(1) %p to <1 x ptr addrspace(1)>, !is_base_value !0
;>   %lane = bitcast ptr addrspace(1) %field to <1 x ptr addrspace(1)>
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(<1 x ptr addrspace(1)> %lane, <1 x ptr addrspace(1)> %lane.base) ]
;>   %lane.relocated = call coldcc <1 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v1p1(token %statepoint_token, i32 1, i32 0) ; (%lane.base, %lane)
;>   %lane.base.relocated = call coldcc <1 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v1p1(token %statepoint_token, i32 1, i32 1) ; (%lane.base, %lane.base)
;>   ret <1 x ptr addrspace(1)> %lane.relocated
;> }
;>
;> declare void @poll()
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare <1 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v1p1(token, i32 immarg, i32 immarg) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
;>
;> !0 = !{}
;> warning[opt-fails]: `opt` 22 can crash when it seeks the base of `%lane`, a `bitcast` between a pointer and a vector
;>  --> <stdin>:6:3
;>   |
;> 6 |   %lane = bitcast ptr addrspace(1) %field to <1 x ptr addrspace(1)>
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: Use `extractelement` or `insertelement` instead.
;>
;> exit status: 1
