; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Invokes are peeled off one at a time. The leaf invokes keep sharing what is left.
define ptr addrspace(1) @f(ptr addrspace(1) %p, ptr addrspace(1) %q) gc "coreclr" personality ptr @pers {
entry:
  invoke void @poll() to label %second unwind label %pad
second:
  invoke void @poll() "gc-leaf-function" to label %third unwind label %pad
third:
  invoke void @poll() to label %fourth unwind label %pad
fourth:
  invoke void @poll() "gc-leaf-function" to label %done unwind label %pad
done:
  ret ptr addrspace(1) null
pad:
  %r = phi ptr addrspace(1) [ %p, %entry ], [ %q, %second ], [ %q, %third ], [ %p, %fourth ]
  %caught = landingpad token cleanup
  ret ptr addrspace(1) %r
}

declare void @poll()
declare i32 @pers(...)

;>
;> define ptr addrspace(1) @f(ptr addrspace(1) %p, ptr addrspace(1) %q) gc "coreclr" personality ptr @pers {
;> entry:
;>   %statepoint_token = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p, ptr addrspace(1) %q) ]
;>           to label %second unwind label %pad1
;>
;> second:                                           ; preds = %entry
;>   %p.relocated6 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%p, %p)
;>   %q.relocated7 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 1) ; (%q, %q)
;>   invoke void @poll() #0
;>           to label %third unwind label %pad.split-lp3
;>
;> third:                                            ; preds = %second
;>   %statepoint_token8 = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p.relocated6, ptr addrspace(1) %q.relocated7) ]
;>           to label %fourth unwind label %pad2
;>
;> fourth:                                           ; preds = %third
;>   %p.relocated11 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token8, i32 0, i32 0) ; (%p.relocated6, %p.relocated6)
;>   %q.relocated12 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token8, i32 1, i32 1) ; (%q.relocated7, %q.relocated7)
;>   invoke void @poll() #0
;>           to label %done unwind label %pad.split-lp3
;>
;> done:                                             ; preds = %fourth
;>   ret ptr addrspace(1) null
;>
;> pad1:                                             ; preds = %entry
;>   %lpad = landingpad token
;>           cleanup
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %lpad, i32 0, i32 0) ; (%p, %p)
;>   %q.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %lpad, i32 1, i32 1) ; (%q, %q)
;>   br label %pad
;>
;> pad2:                                             ; preds = %third
;>   %lpad4 = landingpad token
;>           cleanup
;>   %p.relocated9 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %lpad4, i32 0, i32 0) ; (%p.relocated6, %p.relocated6)
;>   %q.relocated10 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %lpad4, i32 1, i32 1) ; (%q.relocated7, %q.relocated7)
;>   br label %pad.split-lp
;>
;> pad.split-lp3:                                    ; preds = %fourth, %second
;>   %r.ph = phi ptr addrspace(1) [ %q.relocated7, %second ], [ %p.relocated11, %fourth ]
;>   %lpad.split-lp = landingpad token
;>           cleanup
;>   br label %pad.split-lp
;>
;> pad.split-lp:                                     ; preds = %pad.split-lp3, %pad2
;>   %r.ph5 = phi ptr addrspace(1) [ %q.relocated10, %pad2 ], [ %r.ph, %pad.split-lp3 ]
;>   br label %pad
;>
;> pad:                                              ; preds = %pad.split-lp, %pad1
;>   %r = phi ptr addrspace(1) [ %p.relocated, %pad1 ], [ %r.ph5, %pad.split-lp ]
;>   ret ptr addrspace(1) %r
;> }
;>
;> declare void @poll()
;>
;> declare i32 @pers(...)
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #1
;>
;> attributes #0 = { "gc-leaf-function" }
;> attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
