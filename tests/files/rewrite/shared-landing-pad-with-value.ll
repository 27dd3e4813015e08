; RUN: opt -S -passes=rewrite-statepoints-for-gc
; With nothing live, a pad may have any type, and a phi merges the copies.
define void @f() gc "coreclr" personality ptr @pers {
entry:
  invoke void @poll() to label %second unwind label %pad
second:
  invoke void @poll() to label %third unwind label %pad
third:
  invoke void @poll() to label %done unwind label %pad
done:
  ret void
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
}

declare void @poll()
declare i32 @pers(...)

;>
;> define void @f() gc "coreclr" personality ptr @pers {
;> entry:
;>   %statepoint_token = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
;>           to label %second unwind label %pad1
;>
;> second:                                           ; preds = %entry
;>   %statepoint_token5 = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
;>           to label %third unwind label %pad2
;>
;> third:                                            ; preds = %second
;>   %statepoint_token6 = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
;>           to label %done unwind label %pad.split-lp3
;>
;> done:                                             ; preds = %third
;>   ret void
;>
;> pad1:                                             ; preds = %entry
;>   %lpad = landingpad { ptr, i32 }
;>           cleanup
;>   br label %pad
;>
;> pad2:                                             ; preds = %second
;>   %lpad4 = landingpad { ptr, i32 }
;>           cleanup
;>   br label %pad.split-lp
;>
;> pad.split-lp3:                                    ; preds = %third
;>   %lpad.split-lp = landingpad { ptr, i32 }
;>           cleanup
;>   br label %pad.split-lp
;>
;> pad.split-lp:                                     ; preds = %pad.split-lp3, %pad2
;>   %caught.ph = phi { ptr, i32 } [ %lpad4, %pad2 ], [ %lpad.split-lp, %pad.split-lp3 ]
;>   br label %pad
;>
;> pad:                                              ; preds = %pad.split-lp, %pad1
;>   %lpad.phi = phi { ptr, i32 } [ %lpad, %pad1 ], [ %caught.ph, %pad.split-lp ]
;>   resume { ptr, i32 } %lpad.phi
;> }
;>
;> declare void @poll()
;>
;> declare i32 @pers(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
