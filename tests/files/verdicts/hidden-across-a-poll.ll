; The only safepoint here is the poll on the back edge.
; RUN: check --polls

declare void @poll()

define void @gc.safepoint_poll() {
  call void @poll()
  ret void
}

define void @wait(ptr addrspace(1) %p) gc "statepoint-example" {
entry:
  br label %start
start:
  %raw = addrspacecast ptr addrspace(1) %p to ptr
  br label %loop
loop:
  %done = load volatile i1, ptr %raw
;                               ^^^^
; | warning[pointer-in-other-space]: `%raw` still holds the address that `%p` had before the poll's call to `@poll`
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
