; A call has one "gc-live" bundle at most.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  call void @poll() [ "gc-live"(), "gc-live"() ]
;                                  ^^^^^^^^^^^
; | error[ill-formed]: a call has at most one `"gc-live"` bundle; merge the two
  ret void
}

;> Multiple gc-live operand bundles
;>   call void @poll() [ "gc-live"(), "gc-live"() ]
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
