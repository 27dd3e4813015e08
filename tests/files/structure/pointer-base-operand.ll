; gc.get.pointer.base takes what it returns.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p0(ptr)
;                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: `gc.get.pointer.base` must take the type that it returns, `ptr addrspace(1)`

;> gc.get.pointer.base operand and result must be of the same type
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
