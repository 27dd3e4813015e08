; gc.get.pointer.offset takes a pointer.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare i64 @llvm.experimental.gc.get.pointer.offset.i64(i64)
;           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: `gc.get.pointer.offset` takes a single pointer, not `i64`

;> gc.get.pointer.offset operand must be a pointer
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
