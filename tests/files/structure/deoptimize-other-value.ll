; The return after deoptimize passes its result on.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare i32 @llvm.experimental.deoptimize.i32(...)

define i32 @f() gc "statepoint-example" {
  %r = call i32 (...) @llvm.experimental.deoptimize.i32() [ "deopt"() ]
  ret i32 0
;         ^
; | error[ill-formed]: the `ret` after `deoptimize` must return its result
}

;> calls to experimental_deoptimize must be followed by a return of the value computed by experimental_deoptimize
;>   %r = call i32 (...) @llvm.experimental.deoptimize.i32() [ "deopt"() ]
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
