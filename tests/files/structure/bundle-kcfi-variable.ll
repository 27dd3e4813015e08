; RUN: check
; RUN: opt -disable-output -passes=verify
; The type hash is a literal.
define void @f(ptr %raw) gc "coreclr" {
  call void %raw() [ "kcfi"(ptr %raw) ]
;                    ^^^^^^^^^^^^^^^^
; | error[ill-formed]: a `"kcfi"` bundle holds an `i32` literal
  ret void
}

;> Kcfi bundle operand must be an i32 constant
;>   call void %raw() [ "kcfi"(ptr %raw) ]
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
