; RUN: opt -S -passes=rewrite-statepoints-for-gc
; A `nounwind` invoke becomes a call, and nothing follows a `noreturn` one.
define ptr addrspace(1) @f(ptr addrspace(1) %p, i1 %c) gc "coreclr" personality ptr @pers {
entry:
  invoke void @poll() nounwind to label %next unwind label %pad
next:
  br i1 %c, label %by.call, label %by.invoke
by.call:
  call void @poll() noreturn
  br label %done
by.invoke:
  invoke void @poll() noreturn to label %done unwind label %pad
done:
  ret ptr addrspace(1) %p
pad:
  %caught = landingpad token cleanup
  ret ptr addrspace(1) null
}

declare void @poll()
declare i32 @pers(...)

;>
;> define ptr addrspace(1) @f(ptr addrspace(1) %p, i1 %c) gc "coreclr" personality ptr @pers {
;> entry:
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) #0
;>   br label %next
;>
;> next:                                             ; preds = %entry
;>   br i1 %c, label %by.call, label %by.invoke
;>
;> by.call:                                          ; preds = %next
;>   %statepoint_token1 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) #1
;>   unreachable
;>
;> by.invoke:                                        ; preds = %next
;>   %statepoint_token2 = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) #1
;>           to label %done.unreachable unwind label %pad
;>
;> done.unreachable:                                 ; preds = %by.invoke
;>   unreachable
;>
;> pad:                                              ; preds = %by.invoke
;>   %caught = landingpad token
;>           cleanup
;>   ret ptr addrspace(1) null
;> }
;>
;> declare void @poll()
;>
;> declare i32 @pers(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> attributes #0 = { nounwind }
;> attributes #1 = { noreturn }
