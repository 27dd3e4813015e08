; All declarations of deoptimize share a calling convention.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @llvm.experimental.deoptimize.isVoid(...)
declare cc 99 i32 @llvm.experimental.deoptimize.i32(...)
;                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: every declaration of `deoptimize` must have the calling convention of the first

;> All llvm.experimental.deoptimize declarations must have the same calling convention
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
