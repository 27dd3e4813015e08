; The call is not in the text, so there is no fix. As written, there is no poll at all.
; RUN: check --polls --rs4gc-allow-statepoint-with-no-deopt-info false
; RUN: check --polls --as-written

declare void @poll()

define void @gc.safepoint_poll() {
  call void @poll()
  ret void
}

define ptr addrspace(1) @keep(ptr addrspace(1) %p) gc "statepoint-example" {
  ret ptr addrspace(1) %p
; ^^^^^^^^^^^^^^^^^^^^^^^
; | unsure[unwrapped-call]: the poll's call to `@poll` is neither a statepoint nor a leaf, and `%p` is live across it
}
