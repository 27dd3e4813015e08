; RUN: check
; RUN: opt -disable-output -passes=verify
; With one token, every convergent call needs one.
define void @f(ptr %raw) gc "coreclr" {
  %control = call token @llvm.experimental.convergence.anchor()
  call void @poll() convergent
  ret void
}
declare void @poll()
