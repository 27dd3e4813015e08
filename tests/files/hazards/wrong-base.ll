; A hand-written relocate needs the start of the derived pointer's own object.
; RUN: check

declare void @poll()
declare i32 @personality(...)

define ptr addrspace(1) @swapped(ptr addrspace(1) %p) gc "statepoint-example" {
  %d = getelementptr i8, ptr addrspace(1) %p, i64 8
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p, ptr addrspace(1) %d) ]
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 1, i32 0)
;                                                                            ^
; | warning[wrong-base]: `%d` is given as a base, but it points into the middle of `%p`
; | fix: Relocate it against `%p`
  ret ptr addrspace(1) %r
}

define ptr addrspace(1) @own_base(ptr addrspace(1) %p, i64 %i) gc "statepoint-example" {
  %d = getelementptr i64, ptr addrspace(1) %p, i64 %i
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %d) ]
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
;                                                                            ^
; | warning[wrong-base]: `%d` is given as a base, but it points into the middle of `%p`
; | fix: Relocate it against `%p`
  ret ptr addrspace(1) %r
}

define ptr addrspace(1) @crossed_phis(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "statepoint-example" {
entry:
  %dp = getelementptr i8, ptr addrspace(1) %p, i64 8
  %dq = getelementptr i8, ptr addrspace(1) %q, i64 8
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %b = phi ptr addrspace(1) [ %q, %entry ], [ %p, %side ]
  %d = phi ptr addrspace(1) [ %dp, %entry ], [ %dq, %side ]
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %b, ptr addrspace(1) %d) ]
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 1)
;                                                                            ^
; | warning[wrong-base]: `%d` points into `%q`, but is relocated against `%b`
  ret ptr addrspace(1) %r
}

define ptr addrspace(1) @one_base_for_two(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "statepoint-example" {
  %m = select i1 %c, ptr addrspace(1) %p, ptr addrspace(1) %q
  %d = getelementptr i8, ptr addrspace(1) %m, i64 8
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p, ptr addrspace(1) %d) ]
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 1)
;                                                                            ^
; | warning[wrong-base]: `%d` points into `%q`, but is relocated against `%p`
; | fix: Relocate it against `%m`
  ret ptr addrspace(1) %r
}

define ptr addrspace(1) @in_pad_after_relocation(ptr addrspace(1) %p, ptr addrspace(1) %q) gc "statepoint-example" personality ptr @personality {
entry:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p, ptr addrspace(1) %q) ]
  %p1 = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  %q1 = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 1, i32 1)
  %d = getelementptr i8, ptr addrspace(1) %p1, i64 8
  %u = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p1, ptr addrspace(1) %q1, ptr addrspace(1) %d) ] to label %ok unwind label %pad
ok:
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %u, i32 0, i32 2)
  ret ptr addrspace(1) %r
pad:
  %lp = landingpad token cleanup
  %s = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %lp, i32 1, i32 2)
;                                                                             ^
; | warning[wrong-base]: `%d` points into `%p`, but is relocated against `%q1`
; | fix: Relocate it against `%p`
  ret ptr addrspace(1) %s
}

define <2 x ptr addrspace(1)> @vector(ptr addrspace(1) %p, ptr addrspace(1) %q) gc "statepoint-example" {
  %d = getelementptr i8, ptr addrspace(1) %p, <2 x i64> <i64 8, i64 16>
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %q, <2 x ptr addrspace(1)> %d) ]
  %r = call <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token %t, i32 0, i32 1)
;                                                                                    ^
; | warning[wrong-base]: `%d` points into `%p`, but is relocated against `%q`
; | fix: Relocate it against `%p`
  ret <2 x ptr addrspace(1)> %r
}

define void @cursor(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %b = phi ptr addrspace(1) [ %p, %entry ], [ %b1, %loop ]
  %at = phi ptr addrspace(1) [ %p, %entry ], [ %next, %loop ]
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %b, ptr addrspace(1) %at) ]
  %b1 = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  %at1 = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 1)
  %next = getelementptr i8, ptr addrspace(1) %at1, i64 8
  br i1 %c, label %loop, label %done
done:
  ret void
}

define ptr addrspace(1) @there_and_back(ptr addrspace(1) %p) gc "statepoint-example" {
  %d = getelementptr i64, ptr addrspace(1) %p, i64 2
  %b = getelementptr i8, ptr addrspace(1) %d, i64 -16
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %b, ptr addrspace(1) %d) ]
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 1)
  ret ptr addrspace(1) %r
}

define ptr addrspace(1) @caller_knows(ptr addrspace(1) %base, ptr addrspace(1) %derived) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %base, ptr addrspace(1) %derived) ]
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 1)
;                                                                            ^
; | unsure[wrong-base]: `%derived` is relocated against `%base`, but nothing shows that it points into it
  ret ptr addrspace(1) %r
}
