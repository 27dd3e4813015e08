; A statepoint needs a function with a GC.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f() {
;           ^^
; | error[bad-statepoint]: `@f` holds statepoints, so it must name a GC
; | fix: Add `gc "statepoint-example"`
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  ret void
}

;> Enclosing function does not use GC.
;>   %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
