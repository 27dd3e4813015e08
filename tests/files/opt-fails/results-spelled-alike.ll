; RUN: check
; The first function to need the name keeps it.
define { i8 } @earlier(ptr %callee) gc "coreclr" {
;                                      ^^^^^^^^^
; | unsure[nothing-checked]: nothing was checked in `@earlier`: `coreclr` tracks only pointers in address space 1, and this module has none
  %r = call { i8 } %callee()
  ret { i8 } %r
}

define void @f(ptr %callee) gc "coreclr" {
;                              ^^^^^^^^^
; | unsure[nothing-checked]: nothing was checked in `@f`: `coreclr` tracks only pointers in address space 1, and this module has none
  %r = call <{ i8 }> %callee()
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[cannot-rewrite]: this needs `@llvm.experimental.gc.result.sl_i8s` with the type `<{ i8 }> (token)`, but the module has that name for another type
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 can write invalid IR here, and abort
  call void (...) @keep(<{ i8 }> %r)
  ret void
}
declare void @keep(...) "gc-leaf-function"
