; RUN: check
; RUN: opt -disable-output -passes=verify
; Some string attributes have a fixed set of values.
define void @f(ptr %raw) gc "coreclr" {
  call void @poll() "frame-pointer"="some"
  ret void
}
declare void @poll()
