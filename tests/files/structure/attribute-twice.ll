; RUN: check
; RUN: opt -disable-output -passes=verify
; There is one static chain.
define void @f(ptr %raw) gc "coreclr" {
  call void @poll(ptr nest %raw, ptr nest %raw)
;                                         ^^^^
; | error[ill-formed]: only one parameter can be `nest`
  ret void
}
declare void @poll()

;> More than one parameter has attribute nest!
;>   call void @poll(ptr nest %raw, ptr nest %raw)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
