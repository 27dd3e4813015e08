; Nothing shows that this module has a collector.
; RUN: check

declare void @poll()

define ptr addrspace(1) @keep(ptr addrspace(1) %p) {
;                       ^^^^^
; | unsure[not-rewritten]: `@keep` names no GC, so `%p` is not relocated at the call to `@poll`
; | fix: Add `gc "statepoint-example"`
  call void @poll()
  ret ptr addrspace(1) %p
}
