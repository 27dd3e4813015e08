; RUN: opt -S -passes=rewrite-statepoints-for-gc
; The runtime takes over, so there is no result and no return.
define i32 @f(ptr addrspace(1) %p) gc "coreclr" {
  %r = call i32 (...) @llvm.experimental.deoptimize.i32(i8 signext 1) [ "deopt"(ptr addrspace(1) %p) ]
  ret i32 %r
}
declare i32 @llvm.experimental.deoptimize.i32(...)

;>
;> define i32 @f(ptr addrspace(1) %p) gc "coreclr" {
;>   %safepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void (i8)) @__llvm_deoptimize, i32 1, i32 0, i8 signext 1, i32 0, i32 0) [ "deopt"(ptr addrspace(1) %p), "gc-live"(ptr addrspace(1) %p) ]
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %safepoint_token, i32 0, i32 0) ; (%p, %p)
;>   unreachable
;> }
;>
;> declare i32 @llvm.experimental.deoptimize.i32(...)
;>
;> declare void @__tmp_use(...)
;>
;> declare void @__llvm_deoptimize(i8)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
