; RUN: check
; RUN: opt -disable-output -passes=verify
; It must name a pad.
define void @f(ptr %raw) gc "coreclr" {
  call void @poll() [ "funclet"(token none) ]
  ret void
}
declare void @poll()
