; RUN: check
; RUN: opt -disable-output -passes=verify
; The slot must be passed as what it is.
define void @f(ptr %raw) gc "coreclr" {
  %error = alloca swifterror ptr
  call void @poll(ptr %error)
  ret void
}
declare void @poll()
