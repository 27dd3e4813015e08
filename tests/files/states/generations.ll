; Two stale pointers may be compared exactly when they went stale together.
; RUN: check

declare void @poll()

define i1 @together(ptr addrspace(1) %p, ptr addrspace(1) %q) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %u = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %e = icmp eq ptr addrspace(1) %p, %q
  ret i1 %e
}

define i1 @two_phis_in_step(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "statepoint-example" {
entry:
  br i1 %c, label %slow, label %join
slow:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br label %join
join:
  %a = phi ptr addrspace(1) [ %p, %slow ], [ %q, %entry ]
  %b = phi ptr addrspace(1) [ %q, %slow ], [ %p, %entry ]
  %e = icmp eq ptr addrspace(1) %a, %b
;                               ^^
; | note[llvm-false-alarm]: LLVM's safepoint verifier rejects this use of `%a`, but it is safe: on every path, both sides went stale together
  ret i1 %e
}

define i1 @two_selects_in_step(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr %m, i1 %c) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %new = load ptr addrspace(1), ptr %m
  %a = select i1 %c, ptr addrspace(1) %p, ptr addrspace(1) %new
;                                     ^^
; | note[llvm-false-alarm]: LLVM's safepoint verifier rejects this use of `%p`, but it is safe: nothing relies on the address in the result
  %b = select i1 %c, ptr addrspace(1) %q, ptr addrspace(1) %new
;                                     ^^
; | note[llvm-false-alarm]: LLVM's safepoint verifier rejects this use of `%q`, but it is safe: nothing relies on the address in the result
  %e = icmp eq ptr addrspace(1) %a, %b
  ret i1 %e
}

define i1 @two_selects_crossed(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr %m, i1 %c) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %new = load ptr addrspace(1), ptr %m
  %a = select i1 %c, ptr addrspace(1) %p, ptr addrspace(1) %new
  %b = select i1 %c, ptr addrspace(1) %new, ptr addrspace(1) %q
  %e = icmp eq ptr addrspace(1) %a, %b
;                               ^^
; | error[poisoned-use]: `%a` is poisoned: it mixes a fresh pointer with `%p`, stale since the statepoint `%t`
; | fix: Add `%p` to `"gc-live"` and relocate it
  ret i1 %e
}

define void @scan_with_polls(ptr addrspace(1) %p, ptr addrspace(1) %end) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %at = phi ptr addrspace(1) [ %p, %entry ], [ %next, %loop ]
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %next = getelementptr i8, ptr addrspace(1) %at, i64 4
  %more = icmp ult ptr addrspace(1) %next, %end
;                                   ^^^^^
; | note[llvm-false-alarm]: LLVM's safepoint verifier rejects this use of `%next`, but it is safe: on every path, both sides went stale together
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @previous_trip(ptr %m) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %last = phi ptr addrspace(1) [ null, %entry ], [ %now, %loop ]
  %now = load ptr addrspace(1), ptr %m
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %same = icmp eq ptr addrspace(1) %last, %now
;                                  ^^^^^
; | error[compare-across-generations]: `%last` and `%now` went stale at different safepoints, so one object can differ from itself
; | fix: Add `%now` to `"gc-live"` and relocate it
  br i1 %same, label %done, label %loop
done:
  ret void
}

define i1 @apart_on_one_path(ptr addrspace(1) %p, ptr %m, i1 %c) gc "statepoint-example" {
entry:
  br i1 %c, label %slow, label %join
slow:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br label %join
join:
  %q = load ptr addrspace(1), ptr %m
  %u = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %e = icmp eq ptr addrspace(1) %p, %q
;                               ^^
; | error[compare-across-generations]: `%p` and `%q` went stale at different safepoints, so one object can differ from itself
; | fix: Add `%p` to `"gc-live"` and relocate it
  ret i1 %e
}

define <2 x i1> @vectors(<2 x ptr addrspace(1)> %v, ptr %m) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %w = load <2 x ptr addrspace(1)>, ptr %m
  %u = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %e = icmp eq <2 x ptr addrspace(1)> %v, %w
;                                     ^^
; | error[compare-across-generations]: `%v` and `%w` went stale at different safepoints, so one object can differ from itself
; | fix: Add `%v` to `"gc-live"` and relocate it
  ret <2 x i1> %e
}

define i1 @fresh_against_stale(ptr addrspace(1) %p, ptr %m) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %q = load ptr addrspace(1), ptr %m
  %e = icmp eq ptr addrspace(1) %q, %p
;                                   ^^
; | error[unrelocated-use]: `%p` is compared with `%q`, but the statepoint `%t` may have moved its object
; | fix: Add `%p` to `"gc-live"` and relocate it
  ret i1 %e
}
