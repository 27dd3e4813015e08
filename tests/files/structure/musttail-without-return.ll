; A return follows a musttail call.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f() {
  musttail call void @poll()
; ^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: a `musttail` call must be followed by `ret`
  call void @poll()
  ret void
}

;> musttail call must precede a ret with an optional bitcast
;>   musttail call void @poll()
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
