; deoptimize is a call.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare i32 @personality(...)
declare void @llvm.experimental.deoptimize.isVoid(...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" personality ptr @personality {
entry:
  invoke void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"() ] to label %ok unwind label %pad
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: `deoptimize` must be a `call`
pad:
  %lp = landingpad token cleanup
  ret void
ok:
  ret void
}

;> experimental_deoptimize cannot be invoked
;>   invoke void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"() ]
;>           to label %ok unwind label %pad
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
