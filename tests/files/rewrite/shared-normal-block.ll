; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Each invoke gets a block of its own in front of %join.
define ptr addrspace(1) @f(ptr addrspace(1) %p, i1 %c) gc "coreclr" personality ptr @pers {
entry:
  br i1 %c, label %slow, label %join
slow:
  %new = invoke ptr addrspace(1) @make() to label %join unwind label %pad
join:
  %r = phi ptr addrspace(1) [ %p, %entry ], [ %new, %slow ]
  store ptr addrspace(1) %p, ptr addrspace(1) %r
  ret ptr addrspace(1) %r
pad:
  %caught = landingpad token cleanup
  ret ptr addrspace(1) null
}

declare ptr addrspace(1) @make()
declare i32 @pers(...)

;>
;> define ptr addrspace(1) @f(ptr addrspace(1) %p, i1 %c) gc "coreclr" personality ptr @pers {
;> entry:
;>   br i1 %c, label %slow, label %join
;>
;> slow:                                             ; preds = %entry
;>   %statepoint_token = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(ptr addrspace(1) ()) @make, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
;>           to label %join1 unwind label %pad
;>
;> join1:                                            ; preds = %slow
;>   %new2 = call ptr addrspace(1) @llvm.experimental.gc.result.p1(token %statepoint_token)
;>   %p.relocated3 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%p, %p)
;>   br label %join
;>
;> join:                                             ; preds = %join1, %entry
;>   %.0 = phi ptr addrspace(1) [ %p, %entry ], [ %p.relocated3, %join1 ]
;>   %r = phi ptr addrspace(1) [ %p, %entry ], [ %new2, %join1 ]
;>   store ptr addrspace(1) %.0, ptr addrspace(1) %r, align 8
;>   ret ptr addrspace(1) %r
;>
;> pad:                                              ; preds = %slow
;>   %caught = landingpad token
;>           cleanup
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %caught, i32 0, i32 0) ; (%p, %p)
;>   ret ptr addrspace(1) null
;> }
;>
;> declare ptr addrspace(1) @make()
;>
;> declare i32 @pers(...)
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #0
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.result.p1(token) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
