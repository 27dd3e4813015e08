; Stale pointers that LLVM's verifier takes for null or for fresh.
; RUN: check

declare void @poll()
declare i32 @personality(...)
declare ptr addrspace(1) @make()

define <2 x ptr addrspace(1)> @from_integers(<2 x i64> %n) gc "statepoint-example" {
  %v = inttoptr <2 x i64> %n to <2 x ptr addrspace(1)>
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  ret <2 x ptr addrspace(1)> %v
;                            ^^
; | error[unrelocated-use]: `%v` is used after the statepoint `%t`, which may have moved its object
; | fix: Add `%v` to `"gc-live"` and relocate it
}

define ptr addrspace(1) @one_lane(<1 x ptr addrspace(1)> %v) gc "statepoint-example" {
  %p = bitcast <1 x ptr addrspace(1)> %v to ptr addrspace(1)
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  ret ptr addrspace(1) %p
;                      ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%t`, which may have moved its object
; | fix: Add `%p` to `"gc-live"` and relocate it
}

define ptr addrspace(1) @late_on_one_path(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  br i1 %c, label %slow, label %join
slow:
  %u = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br label %join
join:
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  ret ptr addrspace(1) %q
;                      ^^
; | error[late-relocate]: `%q` is the address as of the statepoint `%t`, but the statepoint `%u` has run since
; | fix: Add `%p` to `"gc-live"` and relocate it
}

define ptr addrspace(1) @late_in_pad(ptr addrspace(1) %p) gc "statepoint-example" personality ptr @personality {
entry:
  %t = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ] to label %ok unwind label %pad
ok:
  ret ptr addrspace(1) null
pad:
  %lp = landingpad token cleanup
  %u = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %lp, i32 0, i32 0)
  ret ptr addrspace(1) %q
;                      ^^
; | error[late-relocate]: `%q` is the address as of the statepoint `%t`, but the statepoint `%u` has run since
; | fix: Add `%p` to `"gc-live"` and relocate it
}

define ptr addrspace(1) @late_result() gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(ptr addrspace(1) ()) @make, i32 0, i32 0, i32 0, i32 0)
  %u = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %r = call ptr addrspace(1) @llvm.experimental.gc.result.p1(token %t)
  ret ptr addrspace(1) %r
;                      ^^
; | error[late-relocate]: `%r` is the address as of the statepoint `%t`, but the statepoint `%u` has run since
}

define ptr addrspace(1) @far_but_in_time(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @constant_address() gc "statepoint-example" {
  %p = inttoptr i64 4096 to ptr addrspace(1)
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  ret ptr addrspace(1) %p
}
