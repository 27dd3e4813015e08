; A merge of fresh and stale pointers is poisoned, and so is what derives from it.
; RUN: check

declare void @poll()

define i8 @phi(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  br i1 %c, label %slow, label %join
slow:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  br label %join
join:
  %m = phi ptr addrspace(1) [ %p, %slow ], [ %p, %entry ]
  %f = getelementptr i8, ptr addrspace(1) %m, i64 8
  %v = load i8, ptr addrspace(1) %f
;                                ^^
; | error[poisoned-use]: `%f` is poisoned: it mixes a fresh pointer with `%p`, stale since the statepoint `%t`
; | fix: Use the relocated value `%q`
  ret i8 %v
}

define ptr addrspace(1) @select(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  %m = select i1 %c, ptr addrspace(1) %q, ptr addrspace(1) %p
  %f = freeze ptr addrspace(1) %m
  ret ptr addrspace(1) %f
;                      ^^
; | error[poisoned-use]: `%f` is poisoned: it mixes a fresh pointer with `%p`, stale since the statepoint `%t`
; | fix: Use the relocated value `%q`
}

define void @cursor(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %at = phi ptr addrspace(1) [ %p, %entry ], [ %next, %loop ]
  store i8 0, ptr addrspace(1) %at
;                              ^^^
; | error[poisoned-use]: `%at` is poisoned: it mixes a fresh pointer with `%next`, stale since the statepoint `%t`
; | fix: Add `%next` to `"gc-live"` and relocate it
  %next = getelementptr i8, ptr addrspace(1) %at, i64 1
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br i1 %c, label %loop, label %done
done:
  ret void
}

define i1 @tested_for_null(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  br i1 %c, label %slow, label %join
slow:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br label %join
join:
  %m = phi ptr addrspace(1) [ %p, %slow ], [ %p, %entry ]
  %z = icmp ne ptr addrspace(1) %m, null
  ret i1 %z
}

define ptr addrspace(1) @merged_with_null(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  br i1 %c, label %slow, label %join
slow:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br label %join
join:
  %m = phi ptr addrspace(1) [ null, %slow ], [ %p, %entry ]
  ret ptr addrspace(1) %m
}
