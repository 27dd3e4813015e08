; A call has one "deopt" bundle at most.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  call void @poll() [ "deopt"(), "deopt"() ]
;                                ^^^^^^^^^
; | error[ill-formed]: a call has at most one `"deopt"` bundle; merge the two
  ret void
}

;> Multiple deopt operand bundles
;>   call void @poll() [ "deopt"(), "deopt"() ]
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
