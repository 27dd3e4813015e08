; Only unwinding reaches a pad.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()
declare i32 @personality(...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" personality ptr @personality {
entry:
  invoke void @poll() to label %ok unwind label %pad
pad:
  %lp = landingpad token cleanup
  ret void
ok:
  br label %pad
;          ^^^^
; | error[ill-formed]: `%pad` holds a `landingpad`, so only the unwind edge of an invoke may lead to it
}

;> Block containing LandingPadInst must be jumped to only by the unwind edge of an invoke.
;>   %lp = landingpad token
;>           cleanup
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
