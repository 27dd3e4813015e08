; RUN: check
; RUN: opt -disable-output -passes=verify
; Only an indirect call is authenticated.
define void @f(ptr %raw) gc "coreclr" {
  call void @poll() [ "ptrauth"(i32 0, i64 0) ]
;                     ^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: a `"ptrauth"` bundle is for indirect calls
  ret void
}
declare void @poll()

;> Direct call cannot have a ptrauth bundle
;>   call void @poll() [ "ptrauth"(i32 0, i64 0) ]
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
