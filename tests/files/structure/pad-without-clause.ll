; A landing pad catches or cleans up.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()
declare i32 @personality(...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" personality ptr @personality {
entry:
  invoke void @poll() to label %ok unwind label %pad
pad:
  %lp = landingpad token
; ^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: a `landingpad` needs `cleanup`, `catch` or `filter`
  ret void
ok:
  ret void
}

;> LandingPadInst needs at least one clause or to be a cleanup.
;>   %lp = landingpad token
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
