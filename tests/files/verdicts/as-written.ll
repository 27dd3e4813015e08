; No rewrite follows, so a plain call stays plain.
; RUN: check --as-written

declare void @poll()

define ptr addrspace(1) @keep(ptr addrspace(1) %p) gc "statepoint-example" {
  call void @poll()
; ^^^^^^^^^^^^^^^^^
; | warning[unwrapped-call]: the call to `@poll` is neither a statepoint nor a leaf, and `%p` is live across it
; | fix: Mark the call as a leaf, promising that it never collects
  ret ptr addrspace(1) %p
}
