; With LLVM's rules, `check` has LLVM's false alarms and misses.
; RUN: check --rules llvm

declare void @poll()

define i1 @alarm(ptr addrspace(1) %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %f = freeze ptr addrspace(1) %p
;                              ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%t`, which may have moved its object
; | fix: Add `%p` to `"gc-live"` and relocate it
  %z = icmp eq ptr addrspace(1) %f, null
  ret i1 %z
}

define ptr addrspace(1) @miss(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  call void @poll()
  %q = load ptr addrspace(1), ptr %s
  ret ptr addrspace(1) %q
}
