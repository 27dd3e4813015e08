; An intrinsic has no body.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @llvm.homemade() {
;           ^^^^^^^^^^^^^^
; | error[ill-formed]: names that begin with `llvm.` are reserved for intrinsics, which have no body
  ret void
}

;> llvm intrinsics cannot be defined!
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
