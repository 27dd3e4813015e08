; RUN: check
declare ptr addrspace(1) @new(i64 %references) allockind("alloc,zeroed") "gc-collects" "gc-allocates"="32" "gc-references"="0..8 * %references"
declare void @collect() "gc-collects"
declare void @add(ptr "gc-root") "gc-leaf-function"
declare void @remove(ptr "gc-unroot") "gc-leaf-function"
declare void @look(ptr) "gc-leaf-function"

@registered = global ptr addrspace(1) null
@known = global ptr addrspace(1) null "gc-root"
@late = global ptr addrspace(1) null
@pair = global [2 x ptr addrspace(1)] zeroinitializer
@shared = global ptr addrspace(1) null
@brief = global ptr addrspace(1) null

define void @globals(ptr addrspace(1) %v) gc "statepoint-example" {
  call void @add(ptr @registered)
  call void @add(ptr @pair)
  store ptr addrspace(1) %v, ptr @registered
  store ptr addrspace(1) %v, ptr @known
  store ptr addrspace(1) %v, ptr @late
  store ptr addrspace(1) %v, ptr @shared
  store ptr addrspace(1) %v, ptr getelementptr (i8, ptr @pair, i64 8)
  store ptr addrspace(1) %v, ptr @brief
  %at_once = load ptr addrspace(1), ptr @brief
  call void @collect()
  call void @add(ptr @late)
  %a = load ptr addrspace(1), ptr @registered
  %b = load ptr addrspace(1), ptr @known
  %c = load ptr addrspace(1), ptr @late
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[unregistered-root]: `@late` holds a reference across a safepoint, and is registered as a root only afterwards
  %d = load ptr addrspace(1), ptr @pair
  %e = load ptr addrspace(1), ptr getelementptr (i8, ptr @pair, i64 8)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[unregistered-root]: `@pair` holds a reference across a safepoint, and is never registered as a root
  ret void
}

define ptr addrspace(1) @elsewhere() gc "statepoint-example" {
  %found = load ptr addrspace(1), ptr @shared
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[unregistered-root]: `@shared` holds a reference across a safepoint, and is never registered as a root
  ret ptr addrspace(1) %found
}

define ptr addrspace(1) @slot(ptr addrspace(1) %v, i1 %c) gc "statepoint-example" {
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %v, ptr %slot
  call void @add(ptr %slot)
  br i1 %c, label %early, label %work
early:
  call void @remove(ptr %slot)
  ret ptr addrspace(1) null
work:
  call void @collect()
  %kept = load ptr addrspace(1), ptr %slot
  call void @remove(ptr %slot)
  ret ptr addrspace(1) %kept
}

define ptr addrspace(1) @removed(ptr addrspace(1) %v) gc "statepoint-example" {
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %v, ptr %slot
  call void @add(ptr %slot)
  call void @remove(ptr %slot)
  call void @collect()
  %kept = load ptr addrspace(1), ptr %slot
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%slot` during the call to `@collect`
  ret ptr addrspace(1) %kept
}

define ptr addrspace(1) @sometimes(ptr addrspace(1) %v, i1 %c) gc "statepoint-example" {
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %v, ptr %slot
  br i1 %c, label %register, label %work
register:
  call void @add(ptr %slot)
  br label %work
work:
  call void @collect()
  %kept = load ptr addrspace(1), ptr %slot
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | unsure[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%slot` during the call to `@collect`
  ret ptr addrspace(1) %kept
}

define ptr addrspace(1) @too_late(ptr addrspace(1) %v) gc "statepoint-example" {
  %slot = alloca ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: the stack slot `%slot` holds a GC pointer during the call to `@collect`, but is not a root
  store ptr addrspace(1) %v, ptr %slot
  call void @collect()
  call void @add(ptr %slot)
  %kept = load ptr addrspace(1), ptr %slot
  ret ptr addrspace(1) %kept
}
