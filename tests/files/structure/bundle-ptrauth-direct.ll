; RUN: check
; RUN: opt -disable-output -passes=verify
; Only an indirect call is authenticated.
define void @f(ptr %raw) gc "coreclr" {
  call void @poll() [ "ptrauth"(i32 0, i64 0) ]
  ret void
}
declare void @poll()
