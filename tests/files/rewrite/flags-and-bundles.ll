; RUN: opt -S -passes=rewrite-statepoints-for-gc
; A transition adds 1 and live-in lowering 2. Unknown bundles vanish.
define void @f(ptr addrspace(1) %p) gc "coreclr" {
  call void @poll() [ "other"(ptr addrspace(1) %p), "gc-transition"(i32 1), "deopt"() ]
  call void @live_in() [ "gc-transition"() ]
  call void @live_in() "deopt-lowering"="live-through"
  ret void
}
declare void @live_in() "deopt-lowering"="live-in"

declare void @poll()

;>
;> define void @f(ptr addrspace(1) %p) gc "coreclr" {
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 1, i32 0, i32 0) [ "deopt"(), "gc-transition"(i32 1), "gc-live"(ptr addrspace(1) %p) ]
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%p, %p)
;>   %statepoint_token1 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @live_in, i32 0, i32 3, i32 0, i32 0) [ "gc-transition"() ]
;>   %statepoint_token2 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @live_in, i32 0, i32 0, i32 0, i32 0) #1
;>   ret void
;> }
;>
;> declare void @live_in() #0
;>
;> declare void @poll()
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #2
;>
;> attributes #0 = { "deopt-lowering"="live-in" }
;> attributes #1 = { "deopt-lowering"="live-through" }
;> attributes #2 = { nocallback nofree nosync nounwind willreturn memory(none) }
