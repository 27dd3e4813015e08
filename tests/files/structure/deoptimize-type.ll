; deoptimize returns what its caller does.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare i32 @llvm.experimental.deoptimize.i32(...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %r = call i32 (...) @llvm.experimental.deoptimize.i32() [ "deopt"() ]
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: `deoptimize` must return `void`, as `@f` does
  ret void
}

;> experimental_deoptimize return type must match caller return type
;>   %r = call i32 (...) @llvm.experimental.deoptimize.i32() [ "deopt"() ]
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
