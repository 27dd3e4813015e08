; The precise rules follow the function's strategy.
; RUN: check

; gc-strategy: two-heaps addrspaces=1,3
; gc-strategy: third-only addrspaces=3
; gc-strategy: everything addrspaces=unknown

declare void @poll()
declare void @use(ptr addrspace(1)) "gc-leaf-function"

define i8 @second_heap(ptr addrspace(3) %p) gc "two-heaps" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %v = load i8, ptr addrspace(3) %p
;                                ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%t`, which may have moved its object
; | fix: Add `%p` to `"gc-live"` and relocate it
  ret i8 %v
}

define ptr addrspace(1) @unmanaged(ptr addrspace(1) %p) gc "third-only" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  ret ptr addrspace(1) %p
;                      ^^
; | note[llvm-false-alarm]: LLVM's safepoint verifier rejects this use of `%p`, but it is safe: the function's strategy does not manage this address space
}

define ptr @any_pointer(ptr %p) gc "everything" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  ret ptr %p
;         ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%t`, which may have moved its object
; | fix: Add `%p` to `"gc-live"` and relocate it
}

define i8 @stack_stays(i8 %n) gc "everything" {
  %s = alloca i8
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %v = load i8, ptr %s
  ret i8 %v
}

define ptr addrspace(3) @slot_of_second_heap(ptr addrspace(3) %p) gc "two-heaps" {
  %s = alloca ptr addrspace(3)
  store ptr addrspace(3) %p, ptr %s
  call void @poll()
  %q = load ptr addrspace(3), ptr %s
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@poll`
; | fix: Promote `%s` to SSA values
  ret ptr addrspace(3) %q
}

define ptr @own_roots(ptr %p) gc "shadow-stack" {
;                                ^^^^^^^^^^^^^^
; | unsure[nothing-checked]: nothing was checked in `@own_roots`: `shadow-stack` does not use statepoints
  %s = alloca ptr
  store ptr %p, ptr %s
  call void @poll()
  %q = load ptr, ptr %s
  ret ptr %q
}

define ptr addrspace(1) @forgotten(ptr addrspace(1) %p)  {
;                       ^^^^^^^^^^
; | warning[not-rewritten]: `@forgotten` names no GC, so `%p` is not relocated at the call to `@poll`
; | fix: Add `gc "statepoint-example"`
  call void @poll()
  ret ptr addrspace(1) %p
}

define void @nothing_held(ptr addrspace(1) %p)  {
  call void @use(ptr addrspace(1) %p)
  call void @poll()
  ret void
}
