; Every kind of use of a stale pointer, each with a fix that works.
; RUN: check

declare void @poll()
declare i32 @personality(...)
declare void @use(ptr addrspace(1)) "gc-leaf-function"

define void @stored(ptr addrspace(1) %p, ptr %out) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  store ptr addrspace(1) %p, ptr %out
;                        ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%t`, which may have moved its object
; | fix: Add `%p` to `"gc-live"` and relocate it
  ret void
}

define i8 @derived_after(ptr addrspace(1) %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  %f = getelementptr i8, ptr addrspace(1) %p, i64 8
  %v = load i8, ptr addrspace(1) %f
;                                ^^
; | error[unrelocated-use]: `%f` derives from `%p`, whose object the statepoint `%t` may have moved
; | fix: Use the relocated value `%q`
  ret i8 %v
}

define i8 @derived_before(ptr addrspace(1) %p) gc "statepoint-example" {
  %f = getelementptr i8, ptr addrspace(1) %p, i64 8
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %v = load i8, ptr addrspace(1) %f
;                                ^^
; | error[unrelocated-use]: `%f` is used after the statepoint `%t`, which may have moved its object
; | fix: Add `%f` to `"gc-live"` and relocate it
  ret i8 %v
}

define ptr addrspace(1) @after_two(ptr addrspace(1) %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  %u = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %q) ]
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %u, i32 0, i32 0)
  ret ptr addrspace(1) %p
;                      ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%t`, which may have moved its object
; | fix: Use the relocated value `%r`
}

define ptr addrspace(1) @dropped_at_second(ptr addrspace(1) %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  %u = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  ret ptr addrspace(1) %q
;                      ^^
; | error[unrelocated-use]: `%q` is used after the statepoint `%u`, which may have moved its object
; | fix: Add `%q` to `"gc-live"` and relocate it
}

define ptr addrspace(1) @on_one_path(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  br i1 %c, label %slow, label %join
slow:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br label %join
join:
  ret ptr addrspace(1) %p
;                      ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%t`, which may have moved its object
; | fix: Add `%p` to `"gc-live"` and relocate it
}

define ptr addrspace(1) @merged_already(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  br i1 %c, label %slow, label %join
slow:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  br label %join
join:
  %m = phi ptr addrspace(1) [ %q, %slow ], [ %p, %entry ]
  ret ptr addrspace(1) %p
;                      ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%t`, which may have moved its object
; | fix: Use the relocated value `%m`
}

define void @next_trip(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  br label %loop
loop:
  call void @use(ptr addrspace(1) %p)
;                                 ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%t`, which may have moved its object
; | fix: Add `%p` to `"gc-live"` and relocate it
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br i1 %c, label %loop, label %done
done:
  ret void
}

define void @irreducible(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  br i1 %c, label %a, label %b
a:
  call void @use(ptr addrspace(1) %p)
;                                 ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%t`, which may have moved its object
; | fix: Add `%p` to `"gc-live"` and relocate it
  br label %b
b:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br i1 %c, label %a, label %done
done:
  ret void
}

define ptr addrspace(1) @both_edges(ptr addrspace(1) %p) gc "statepoint-example" personality ptr @personality {
entry:
  %t = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) to label %ok unwind label %pad
ok:
  ret ptr addrspace(1) %p
;                      ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%t`, which may have moved its object
; | fix: Add `%p` to `"gc-live"` and relocate it
pad:
  %lp = landingpad token cleanup
  ret ptr addrspace(1) %p
;                      ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%t`, which may have moved its object
; | fix: Add `%p` to `"gc-live"` and relocate it
}

define ptr addrspace(1) @vector(<2 x ptr addrspace(1)> %v) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %e = extractelement <2 x ptr addrspace(1)> %v, i32 0
;                                            ^^
; | error[unrelocated-use]: `%v` is used after the statepoint `%t`, which may have moved its object
; | fix: Add `%v` to `"gc-live"` and relocate it
  ret ptr addrspace(1) %e
}

define ptr addrspace(1) @in_struct({ ptr addrspace(1), i64 } %s) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %e = extractvalue { ptr addrspace(1), i64 } %s, 0
;                                             ^^
; | error[unrelocated-use]: `%s` is used after the statepoint `%t`, which may have moved its object
  ret ptr addrspace(1) %e
}

define ptr addrspace(1) @copy_behind_dead_edge(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  br i1 true, label %side, label %join
side:
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  br label %join
join:
  ret ptr addrspace(1) %p
;                      ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%t`, which may have moved its object
; | fix: Relocate `%p`, and use that
}

define void @listed_late(ptr addrspace(1) %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %u = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
;                                                                                                                                                                                           ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%t`, which may have moved its object
; | fix: Add `%p` to `"gc-live"` and relocate it
  ret void
}
