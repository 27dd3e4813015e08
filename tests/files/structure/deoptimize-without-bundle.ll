; deoptimize needs its state.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @llvm.experimental.deoptimize.isVoid(...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  call void (...) @llvm.experimental.deoptimize.isVoid()
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: `deoptimize` needs exactly one `"deopt"` bundle, which describes the frame to resume in
  ret void
}

;> experimental_deoptimize must have exactly one "deopt" operand bundle
;>   call void (...) @llvm.experimental.deoptimize.isVoid()
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
