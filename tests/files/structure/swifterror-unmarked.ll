; RUN: check
; RUN: opt -disable-output -passes=verify
; The slot must be passed as what it is.
define void @f(ptr %raw) gc "coreclr" {
  %error = alloca swifterror ptr
  call void @poll(ptr %error)
;                     ^^^^^^
; | error[ill-formed]: `%error` can only be loaded from, stored to, or passed as a `swifterror` argument
  ret void
}
declare void @poll()

;> swifterror value when used in a callsite should be marked with swifterror attribute
;>   call void @poll(ptr %error)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
