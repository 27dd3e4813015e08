; The settings keep the rewrite from wrapping the call.
; RUN: check --rs4gc-allow-statepoint-with-no-deopt-info false

declare void @poll()

define ptr addrspace(1) @keep(ptr addrspace(1) %p) gc "statepoint-example" {
  call void @poll()
; ^^^^^^^^^^^^^^^^^
; | unsure[unwrapped-call]: the call to `@poll` is neither a statepoint nor a leaf, and `%p` is live across it
; | fix: Mark the call as a leaf, promising that it never collects
  ret ptr addrspace(1) %p
}
