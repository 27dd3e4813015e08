; RUN: check
; RUN: opt -disable-output -passes=verify
; With one token, every convergent call needs one.
define void @f(ptr %raw) gc "coreclr" {
  %control = call token @llvm.experimental.convergence.anchor()
  call void @poll() convergent
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: this function has convergence tokens, so a `convergent` call needs a `"convergencectrl"` bundle
  ret void
}
declare void @poll()

;> Cannot mix controlled and uncontrolled convergence in the same function.
;>   call void @poll() #0
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
