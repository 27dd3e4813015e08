; No pointer here is one that the strategy tracks.
; RUN: check

declare void @poll()

define ptr @plain(ptr %p) gc "statepoint-example" {
;                            ^^^^^^^^^^^^^^^^^^^^
; | unsure[nothing-checked]: nothing was checked in `@plain`: `statepoint-example` tracks only pointers in address space 1, and this module has none
  call void @poll()
  ret ptr %p
}

define ptr addrspace(3) @other_space(ptr addrspace(3) %p) gc "statepoint-example" {
;                                                            ^^^^^^^^^^^^^^^^^^^^
; | unsure[nothing-checked]: nothing was checked in `@other_space`: `statepoint-example` tracks only pointers in address space 1, and this module has none
; | fix: Have `statepoint-example` manage address space 3 too
  call void @poll()
  ret ptr addrspace(3) %p
}

define i64 @no_address(i64 %n) gc "statepoint-example" {
  call void @poll()
  ret i64 %n
}
