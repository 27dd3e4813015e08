; A call has one "gc-transition" bundle at most.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  call void @poll() [ "gc-transition"(), "gc-transition"() ]
;                                        ^^^^^^^^^^^^^^^^^
; | error[ill-formed]: a call has at most one `"gc-transition"` bundle; merge the two
  ret void
}

;> Multiple gc-transition operand bundles
;>   call void @poll() [ "gc-transition"(), "gc-transition"() ]
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
