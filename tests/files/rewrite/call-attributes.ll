; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Attributes move with their arguments and the result; claims about memory do not survive.
define ptr addrspace(1) @f(ptr addrspace(1) %p, ptr addrspace(2) %code, ptr %record) gc "coreclr" {
  %r = tail call fastcc noalias nonnull addrspace(2) ptr addrspace(1) %code(i8 signext 1, ptr addrspace(1) nonnull dereferenceable(8) %p, ptr byval(i64) %record) cold nofree memory(read), !prof !0
  notail call void (i32, ...) @log(i32 1, ptr addrspace(1) %r)
  ret ptr addrspace(1) %r
}
declare void @log(i32, ...)
!0 = !{!"branch_weights", i32 3}

;>
;> define ptr addrspace(1) @f(ptr addrspace(1) %p, ptr addrspace(2) %code, ptr %record) gc "coreclr" {
;>   %statepoint_token = tail call fastcc token (i64, i32, ptr addrspace(2), i32, i32, ...) @llvm.experimental.gc.statepoint.p2(i64 2882400000, i32 0, ptr addrspace(2) elementtype(ptr addrspace(1) (i8, ptr addrspace(1), ptr)) %code, i32 3, i32 0, i8 signext 1, ptr addrspace(1) nonnull %p, ptr byval(i64) %record, i32 0, i32 0) #0 [ "gc-live"(ptr addrspace(1) %p) ]
;>   %r1 = call nonnull ptr addrspace(1) @llvm.experimental.gc.result.p1(token %statepoint_token)
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%p, %p)
;>   %statepoint_token2 = notail call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void (i32, ...)) @log, i32 2, i32 0, i32 1, ptr addrspace(1) %r1, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %r1) ]
;>   %r.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token2, i32 0, i32 0) ; (%r1, %r1)
;>   ret ptr addrspace(1) %r.relocated
;> }
;>
;> declare void @log(i32, ...)
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p2(i64 immarg, i32 immarg, ptr addrspace(2), i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.result.p1(token) #1
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #1
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> attributes #0 = { cold }
;> attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
;>
;> !0 = !{!"branch_weights", i32 3}
