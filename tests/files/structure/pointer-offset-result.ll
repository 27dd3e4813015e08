; gc.get.pointer.offset returns an integer.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1))
;                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: `gc.get.pointer.offset` returns `i64`, not `ptr addrspace(1)`

;> gc.get.pointer.offset must return integer
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
