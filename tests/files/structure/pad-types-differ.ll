; All landing pads of a function have one type.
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
  invoke void @poll() to label %end unwind label %other
other:
  %lp2 = landingpad { ptr, i32 } cleanup
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: all landing pads of a function have one type, and the first is `token`
  ret void
end:
  ret void
}

;> The landingpad instruction should have a consistent result type inside a function.
;>   %lp2 = landingpad { ptr, i32 }
;>           cleanup
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
