; RUN: check
; RUN: opt -disable-output -passes=verify
; Some string attributes have a fixed set of values.
define void @f(ptr %raw) gc "coreclr" {
  call void @poll() "frame-pointer"="some"
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: `"frame-pointer"="some"` is not a valid function attribute
  ret void
}
declare void @poll()

;> invalid value for 'frame-pointer' attribute: some
;>   call void @poll() #0
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
