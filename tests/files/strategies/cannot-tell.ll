; RUN: check
; RUN: rewrite
; gc-strategy: cautious addrspaces=unknown
; Every pointer counts as managed.
define ptr @f(ptr %p) gc "cautious" {
  call void @poll()
  ret ptr %p
}

declare void @poll()

;> ; gc-strategy: cautious addrspaces=unknown
;>
;> define ptr @f(ptr %p) gc "cautious" {
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr %p) ]
;>   %p.relocated = call coldcc ptr @llvm.experimental.gc.relocate.p0(token %statepoint_token, i32 0, i32 0) ; (%p, %p)
;>   ret ptr %p.relocated
;> }
;>
;> declare void @poll()
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr @llvm.experimental.gc.relocate.p0(token, i32 immarg, i32 immarg) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
