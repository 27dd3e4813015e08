; RUN: check
; No GC pointer is needed for this.
define void @f(ptr %raw, <vscale x 2 x i64> %at) gc "coreclr" {
;                                                   ^^^^^^^^^
; | unsure[nothing-checked]: nothing was checked in `@f`: `coreclr` tracks only pointers in address space 1, and this module has none
  %all = getelementptr i8, ptr %raw, <vscale x 2 x i64> %at
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here: it widens the pointer to a fixed vector, but the index is scalable
  call void @poll()
  ret void
}
declare void @poll()
