; An invoke unwinds to a pad.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()
declare i32 @personality(...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" personality ptr @personality {
entry:
  invoke void @poll() to label %ok unwind label %pad
;                                               ^^^^
; | error[ill-formed]: an invoke unwinds to `%pad`, so that block must begin with a `landingpad`
pad:
  ret void
ok:
  ret void
}

;> The unwind destination does not have an exception handling instruction!
;>   invoke void @poll()
;>           to label %ok unwind label %pad
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
