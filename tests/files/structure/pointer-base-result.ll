; gc.get.pointer.base returns a scalar pointer.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare <2 x ptr addrspace(1)> @llvm.experimental.gc.get.pointer.base.v2p1.v2p1(<2 x ptr addrspace(1)>)
;                              ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: `gc.get.pointer.base` returns a single pointer, not `<2 x ptr addrspace(1)>`

;> gc.get.pointer.base must return a pointer
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
