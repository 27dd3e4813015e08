; A leaf whose body reaches a safepoint.
; RUN: check

declare void @poll()
declare i32 @personality(...)
declare void @use(ptr addrspace(1)) "gc-leaf-function"
declare ptr addrspace(1) @make()

define void @collects() gc "statepoint-example" {
  call void @poll()
  ret void
}

define void @helper_without_gc() "gc-leaf-function" {
  call void @collects()
  ret void
}

define void @really_a_leaf() "gc-leaf-function" gc "statepoint-example" {
  call void @use(ptr addrspace(1) null)
  call void @really_a_leaf()
  ret void
}

define ptr addrspace(1) @malloc(i64 %n) gc "statepoint-example" {
  %o = call ptr addrspace(1) @make()
  ret ptr addrspace(1) %o
}

define ptr addrspace(1) @two_levels_down(ptr addrspace(1) %p) gc "statepoint-example" {
  call void @helper_without_gc()
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[leaf-reaches-safepoint]: the call to `@helper_without_gc` is marked as a leaf, but it reaches the call to `@poll` in `@collects`, and `%p` is not relocated
; | fix: Remove `"gc-leaf-function"`
  ret ptr addrspace(1) %p
}

define ptr addrspace(1) @marked_invoke(ptr addrspace(1) %p) gc "statepoint-example" personality ptr @personality {
entry:
  invoke void @collects() "gc-leaf-function"="yes" to label %ok unwind label %pad
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[leaf-reaches-safepoint]: the call to `@collects` is marked as a leaf, but it reaches the call to `@poll` in `@collects`, and `%p` is not relocated
; | fix: Remove `"gc-leaf-function"`
ok:
  ret ptr addrspace(1) null
pad:
  %lp = landingpad token cleanup
  ret ptr addrspace(1) %p
}

define void @library_name(ptr addrspace(1) %p) gc "statepoint-example" {
  %o = call ptr addrspace(1) @malloc(i64 8)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[leaf-reaches-safepoint]: the call to `@malloc` is a leaf because of its C library name, but it reaches the call to `@make` in `@malloc`, and `%p` is not relocated
; | fix: Add `nobuiltin` to the call
  store ptr addrspace(1) %p, ptr addrspace(1) %o
  ret void
}

define ptr addrspace(1) @pointer_in_slot(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  call void @helper_without_gc()
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | note[leaf-reaches-safepoint]: the call to `@helper_without_gc` is marked as a leaf, but it reaches the call to `@poll` in `@collects`
; | fix: Remove `"gc-leaf-function"`
  %q = load ptr addrspace(1), ptr %s
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@helper_without_gc`
; | fix: Promote `%s` to SSA values
  ret ptr addrspace(1) %q
}

define void @not_builtin(ptr addrspace(1) %p) gc "statepoint-example" {
  %o = call ptr addrspace(1) @malloc(i64 8) nobuiltin
  store ptr addrspace(1) %p, ptr addrspace(1) %o
  ret void
}

define ptr addrspace(1) @honest(ptr addrspace(1) %p) gc "statepoint-example" {
  call void @really_a_leaf()
  ret ptr addrspace(1) %p
}
declare ptr addrspace(1) @calloc(i64, i64)

define ptr addrspace(1) @declared_allocator() gc "statepoint-example" {
  %o = call ptr addrspace(1) @calloc(i64 1, i64 8)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | note[leaf-reaches-safepoint]: the call to `@calloc` returns a GC pointer, but is a leaf because of its C library name, which is safe only if it never collects
; | fix: Add `nobuiltin` to the call
  ret ptr addrspace(1) %o
}

define void @nothing_live() gc "statepoint-example" {
  call void @helper_without_gc()
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | note[leaf-reaches-safepoint]: the call to `@helper_without_gc` is marked as a leaf, but it reaches the call to `@poll` in `@collects`
; | fix: Remove `"gc-leaf-function"`
  ret void
}
