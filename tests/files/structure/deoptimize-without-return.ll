; A return follows deoptimize.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @llvm.experimental.deoptimize.isVoid(...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  call void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"() ]
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: `deoptimize` must be followed directly by `ret`
  unreachable
}

;> calls to experimental_deoptimize must be followed by a return
;>   call void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"() ]
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
