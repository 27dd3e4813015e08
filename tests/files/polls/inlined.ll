; A poll of several blocks splits its block, and the rewrite then relocates across its call.
; RUN: rewrite --polls

@wanted = external global i1
declare void @stop()

define void @gc.safepoint_poll() {
entry:
  %flag = load volatile i1, ptr @wanted
  br i1 %flag, label %slow, label %done
slow:
  tail call void @stop()
  br label %done
done:
  ret void
}

define void @walk(ptr addrspace(1) %list) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %node = phi ptr addrspace(1) [ %list, %entry ], [ %next, %loop ]
  %next = load ptr addrspace(1), ptr addrspace(1) %node
  %is_last = icmp eq ptr addrspace(1) %next, null
  br i1 %is_last, label %exit, label %loop
exit:
  ret void
}

;>
;> @wanted = external global i1
;>
;> declare void @stop()
;>
;> define void @gc.safepoint_poll() {
;> entry:
;>   %flag = load volatile i1, ptr @wanted, align 1
;>   br i1 %flag, label %slow, label %done
;>
;> slow:                                             ; preds = %entry
;>   tail call void @stop()
;>   br label %done
;>
;> done:                                             ; preds = %slow, %entry
;>   ret void
;> }
;>
;> define void @walk(ptr addrspace(1) %list) gc "statepoint-example" {
;> entry:
;>   %flag.i = load volatile i1, ptr @wanted, align 1
;>   br i1 %flag.i, label %slow.i, label %gc.safepoint_poll.exit
;>
;> slow.i:                                           ; preds = %entry
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @stop, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %list) ]
;>   %list.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%list, %list)
;>   br label %gc.safepoint_poll.exit
;>
;> gc.safepoint_poll.exit:                           ; preds = %slow.i, %entry
;>   %.0 = phi ptr addrspace(1) [ %list, %entry ], [ %list.relocated, %slow.i ]
;>   br label %loop
;>
;> loop:                                             ; preds = %gc.safepoint_poll.exit2, %gc.safepoint_poll.exit
;>   %node = phi ptr addrspace(1) [ %.0, %gc.safepoint_poll.exit ], [ %.05, %gc.safepoint_poll.exit2 ]
;>   %next = load ptr addrspace(1), ptr addrspace(1) %node, align 8
;>   %flag.i3 = load volatile i1, ptr @wanted, align 1
;>   br i1 %flag.i3, label %slow.i1, label %gc.safepoint_poll.exit2
;>
;> slow.i1:                                          ; preds = %loop
;>   %statepoint_token4 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @stop, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %next) ]
;>   %next.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token4, i32 0, i32 0) ; (%next, %next)
;>   br label %gc.safepoint_poll.exit2
;>
;> gc.safepoint_poll.exit2:                          ; preds = %slow.i1, %loop
;>   %.05 = phi ptr addrspace(1) [ %next, %loop ], [ %next.relocated, %slow.i1 ]
;>   %is_last = icmp eq ptr addrspace(1) %.05, null
;>   br i1 %is_last, label %exit, label %loop
;>
;> exit:                                             ; preds = %gc.safepoint_poll.exit2
;>   ret void
;> }
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
