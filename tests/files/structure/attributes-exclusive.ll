; RUN: check
; RUN: opt -disable-output -passes=verify
; An argument is passed in one way.
define void @f(ptr %raw) gc "coreclr" {
  call void @poll(ptr byval(i8) nest %raw)
  ret void
}
declare void @poll()
