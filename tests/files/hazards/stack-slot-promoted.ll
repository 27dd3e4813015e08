; With mem2reg first, a slot that it promotes is no hazard.
; RUN: check --mem2reg

declare void @poll()

define ptr addrspace(1) @variable(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  call void @poll()
  %q = load ptr addrspace(1), ptr %s
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @volatile(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store volatile ptr addrspace(1) %p, ptr %s
  call void @poll()
  %q = load ptr addrspace(1), ptr %s
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@poll`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @by_hand(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %q = load ptr addrspace(1), ptr %s
  ret ptr addrspace(1) %q
;                      ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%t`, which may have moved its object
}
