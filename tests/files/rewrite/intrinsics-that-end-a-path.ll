; A trap never returns and `donothing` never unwinds, whatever their declarations say.
; RUN: opt -S -passes=rewrite-statepoints-for-gc

declare void @poll()
declare void @llvm.trap()
declare void @llvm.donothing()

define ptr addrspace(1) @trapped(ptr addrspace(1) %p) gc "statepoint-example" {
  call void @poll()
  call void @llvm.trap()
  ret ptr addrspace(1) %p
}

define void @idle() gc "statepoint-example" personality ptr @poll {
  invoke void @llvm.donothing() to label %done unwind label %pad
done:
  ret void
pad:
  %caught = landingpad token cleanup
  call void @poll()
  ret void
}

;>
;> declare void @poll()
;>
;> declare void @llvm.trap()
;>
;> declare void @llvm.donothing()
;>
;> define ptr addrspace(1) @trapped(ptr addrspace(1) %p) gc "statepoint-example" {
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
;>   call void @llvm.trap()
;>   unreachable
;> }
;>
;> define void @idle() gc "statepoint-example" personality ptr @poll {
;>   br label %done
;>
;> done:                                             ; preds = %0
;>   ret void
;> }
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
