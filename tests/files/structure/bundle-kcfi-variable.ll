; RUN: check
; RUN: opt -disable-output -passes=verify
; The type hash is a literal.
define void @f(ptr %raw) gc "coreclr" {
  call void %raw() [ "kcfi"(ptr %raw) ]
  ret void
}
