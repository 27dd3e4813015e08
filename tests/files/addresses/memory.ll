; Memory is followed by bytes, whatever the type of the access.
; RUN: check

declare void @poll()
@cache = global i64 0

define ptr addrspace(1) @halves(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  %t = alloca i64
  store ptr addrspace(1) %p, ptr %s
  %low = load i32, ptr %s
  store i32 %low, ptr %t
  call void @poll()
  %q = load ptr addrspace(1), ptr %t
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-as-integer]: `%q` is rebuilt from the address that `%p` had before the call to `@poll`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @half_overwritten(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  call void @poll()
  store i32 0, ptr %s
  %q = load ptr addrspace(1), ptr %s
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@poll`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @slot_behind_a_slot(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  %link = alloca ptr
  store ptr %s, ptr %link
  %alias = load ptr, ptr %link
  store ptr addrspace(1) %p, ptr %alias
  call void @poll()
  %q = load ptr addrspace(1), ptr %s
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@poll`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @exchanged(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: the stack slot `%s` holds a GC pointer during the call to `@poll`, but is not a root
  %old = atomicrmw xchg ptr %s, ptr addrspace(1) %p monotonic
  call void @poll()
  %q = atomicrmw xchg ptr %s, ptr addrspace(1) null monotonic
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @in_a_global(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  store i64 %i, ptr @cache
  call void @poll()
  %q = load ptr addrspace(1), ptr @cache
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-as-integer]: `%q` is rebuilt from the address that `%p` had before the call to `@poll`
  ret ptr addrspace(1) %q
}

define void @result_written_early(ptr sret(ptr addrspace(1)) %out, ptr addrspace(1) %p) gc "statepoint-example" {
;                                                            ^^^^
; | warning[pointer-in-stack-slot]: the stack slot `%out` holds a GC pointer during the call to `@poll`, but is not a root
  store ptr addrspace(1) %p, ptr %out
  call void @poll()
  ret void
}

define ptr addrspace(1) @copied_out_of_the_heap(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca { i64, ptr addrspace(1) }
  call void @llvm.memcpy.p0.p1.i64(ptr %s, ptr addrspace(1) %p, i64 16, i1 false)
  call void @poll()
  %field = getelementptr i8, ptr %s, i64 8
  %q = load ptr addrspace(1), ptr %field
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@poll`
  ret ptr addrspace(1) %q
}
