; RUN: check
; RUN: opt -disable-output -passes=verify
; An argument is passed in one way.
define void @f(ptr %raw) gc "coreclr" {
  call void @poll(ptr byval(i8) nest %raw)
;                                    ^^^^
; | error[ill-formed]: an argument is passed in one way, not both `nest` and `byval`
  ret void
}
declare void @poll()

;> Attributes 'byval', 'inalloca', 'preallocated', 'inreg', 'nest', 'byref', and 'sret' are incompatible!
;>   call void @poll(ptr nest byval(i8) %raw)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
