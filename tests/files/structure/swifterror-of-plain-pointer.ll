; RUN: check
; RUN: opt -disable-output -passes=verify
; Not any pointer will do.
define void @f(ptr %raw) gc "coreclr" {
  call void @poll(ptr swifterror %raw)
;                                ^^^^
; | error[ill-formed]: this argument must be a `swifterror` slot or parameter
  ret void
}
declare void @poll()

;> swifterror argument for call has mismatched parameter
;>   call void @poll(ptr swifterror %raw)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
