; RUN: check
; The statepoint would be convergent, but without the token.
define void @f(ptr addrspace(1) %p) gc "coreclr" {
  %control = call token @llvm.experimental.convergence.anchor()
  call void @poll() convergent [ "convergencectrl"(token %control) ]
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[cannot-rewrite]: a statepoint drops the `"convergencectrl"` bundle that this `convergent` call needs
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here, and aborts
  ret void
}
declare void @poll()
