; What a snippet leaves out could be the bug.
; RUN: check

declare void @poll()

define ptr addrspace(1) @keep(ptr addrspace(1) %p) gc "statepoint-example" {
  call void @poll()
  ...
;^^^^
; | note[snippet-completed]: read as a snippet: assumed that what was omitted changes nothing
;^^^^
; | unsure[snippet-completed]: lines are left out here
  ret ptr addrspace(1) %p
}
