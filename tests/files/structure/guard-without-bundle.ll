; guard needs its state.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @llvm.experimental.guard(i1, ...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  call void (i1, ...) @llvm.experimental.guard(i1 %c)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: `guard` needs exactly one `"deopt"` bundle, which describes the frame to resume in
  ret void
}

;> experimental_guard must have exactly one "deopt" operand bundle
;>   call void (i1, ...) @llvm.experimental.guard(i1 %c)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
