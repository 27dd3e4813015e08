; RUN: check
; The first function to need the name keeps it.
define { i8 } @earlier(ptr %callee) gc "coreclr" {
  %r = call { i8 } %callee()
  ret { i8 } %r
}

define void @f(ptr %callee) gc "coreclr" {
  %r = call <{ i8 }> %callee()
  call void (...) @keep(<{ i8 }> %r)
  ret void
}
declare void @keep(...) "gc-leaf-function"
