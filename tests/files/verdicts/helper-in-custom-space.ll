; A helper without `gc` has the GC pointers of those who call it.
; RUN: check
; gc-strategy: toy addrspaces=3

declare void @poll()

define ptr addrspace(3) @helper(ptr addrspace(3) %p) {
;                       ^^^^^^^
; | warning[not-rewritten]: `@helper` names no GC, so `%p` is not relocated at the call to `@poll`
; | fix: Add `gc "statepoint-example"`
  call void @poll()
  ret ptr addrspace(3) %p
}

define ptr addrspace(3) @caller(ptr addrspace(3) %p) gc "toy" {
  %q = call ptr addrspace(3) @helper(ptr addrspace(3) %p)
  ret ptr addrspace(3) %q
}
