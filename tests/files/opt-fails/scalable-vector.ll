; RUN: check
; RUN: rewrite
define <vscale x 4 x ptr addrspace(1)> @f(<vscale x 4 x ptr addrspace(1)> %lanes) gc "coreclr" {
;                                                                         ^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here: it relocates the scalable vector `%lanes` as a fixed one
  call void @poll()
  ret <vscale x 4 x ptr addrspace(1)> %lanes
}

declare void @poll()

;>
;> define <vscale x 4 x ptr addrspace(1)> @f(<vscale x 4 x ptr addrspace(1)> %lanes) gc "coreclr" {
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(<vscale x 4 x ptr addrspace(1)> %lanes) ]
;>   %lanes.relocated = call coldcc <vscale x 4 x ptr addrspace(1)> @llvm.experimental.gc.relocate.nxv4p1(token %statepoint_token, i32 0, i32 0) ; (%lanes, %lanes)
;>   ret <vscale x 4 x ptr addrspace(1)> %lanes.relocated
;> }
;>
;> declare void @poll()
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare <vscale x 4 x ptr addrspace(1)> @llvm.experimental.gc.relocate.nxv4p1(token, i32 immarg, i32 immarg) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
;> warning[opt-fails]: `opt` 22 writes invalid IR here: it relocates the scalable vector `%lanes` as a fixed one
;>  --> <stdin>:3:75
;>   |
;> 3 | define <vscale x 4 x ptr addrspace(1)> @f(<vscale x 4 x ptr addrspace(1)> %lanes) gc "coreclr" {
;>   |                                                                           ^^^^^^
;>   |
;>   = help: Use a fixed-width vector, or do not keep it across a call.
;>
;> exit status: 1
