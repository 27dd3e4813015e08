; A pad needs a personality.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
entry:
  invoke void @poll() to label %ok unwind label %pad
pad:
  %lp = landingpad token cleanup
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: `@f` handles exceptions, so it needs a personality, as in `personality ptr @handler`
  ret void
ok:
  ret void
}

;> LandingPadInst needs to be in a function with a personality.
;>   %lp = landingpad token
;>           cleanup
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
