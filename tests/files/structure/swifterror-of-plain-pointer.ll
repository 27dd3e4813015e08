; RUN: check
; RUN: opt -disable-output -passes=verify
; Not any pointer will do.
define void @f(ptr %raw) gc "coreclr" {
  call void @poll(ptr swifterror %raw)
  ret void
}
declare void @poll()
