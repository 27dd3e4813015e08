; A result needs a function with a GC.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @f() {
;           ^^
; | error[bad-statepoint]: `@f` holds statepoints, so it must name a GC
; | fix: Add `gc "statepoint-example"`
  %r = call i32 @llvm.experimental.gc.result.i32(token undef)
  ret void
}

;> Enclosing function does not use GC.
;>   %r = call i32 @llvm.experimental.gc.result.i32(token undef)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
