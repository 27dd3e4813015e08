; RUN: check
; A statepoint takes no attribute from the declaration. On this target `sret` makes no difference.
target triple = "x86_64-unknown-linux-gnu"
declare void @take(ptr sret(i8), ptr byval(i64), i8 signext)

define void @f(ptr %raw) gc "coreclr" {
;                           ^^^^^^^^^
; | unsure[nothing-checked]: nothing was checked in `@f`: `coreclr` tracks only pointers in address space 1, and this module has none
  call void @take(ptr %raw, ptr %raw, i8 -1)
;                               ^^^^
; | warning[opt-miscompiles]: `opt` 22 silently changes how this argument is passed: `byval` stands only on the declaration of `@take`
;                                        ^^
; | warning[opt-miscompiles]: `opt` 22 silently changes how this argument is passed: `signext` stands only on the declaration of `@take`
  call void @take(ptr %raw, ptr byval(i64) %raw, i8 signext -1)
  ret void
}
