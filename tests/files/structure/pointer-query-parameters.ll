; The pointer queries take one parameter.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1), ptr addrspace(1))
;           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: this intrinsic takes one pointer

;> wrong number of parameters
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
