; RUN: check
; The statepoint would be convergent, but without the token.
define void @f(ptr addrspace(1) %p) gc "coreclr" {
  %control = call token @llvm.experimental.convergence.anchor()
  call void @poll() convergent [ "convergencectrl"(token %control) ]
  ret void
}
declare void @poll()
