; RUN: check
; RUN: opt -disable-output -passes=verify
; It must name a pad.
define void @f(ptr %raw) gc "coreclr" {
  call void @poll() [ "funclet"(token none) ]
;                     ^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: a `"funclet"` bundle names a `catchpad` or a `cleanuppad`
  ret void
}
declare void @poll()

;> Funclet bundle operands should correspond to a FuncletPadInst
;>   call void @poll() [ "funclet"(token none) ]
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
