; RUN: check
; RUN: opt -disable-output -passes=verify
; There is one static chain.
define void @f(ptr %raw) gc "coreclr" {
  call void @poll(ptr nest %raw, ptr nest %raw)
  ret void
}
declare void @poll()
