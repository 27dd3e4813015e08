; RUN: check
; The invoke returns straight into the merge, so its edge needs a block.
define i8 @into_a_phi(ptr addrspace(1) %p, i1 %c) gc "coreclr" personality ptr @work {
entry:
  br i1 %c, label %slow, label %join
slow:
  %token = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @work, i32 0, i32 0, i32 0, i32 0)
      to label %join unwind label %pad ; stays here
join:
  %merged = phi ptr addrspace(1) [ %p, %entry ], [ %p, %slow ]
  %count = phi i8 [ 0, %entry ], [ 1, %slow ]
  %value = load i8, ptr addrspace(1) %merged
;                                    ^^^^^^^
; | error[poisoned-use]: `%merged` is poisoned: it mixes a fresh pointer with `%p`, stale since the statepoint `%token`
; | fix: Add `%p` to `"gc-live"` and relocate it
  ret i8 %value
pad:
  %caught = landingpad token cleanup
  ret i8 0
}

; The same, where the phi is missing too.
define i8 @into_a_join(ptr addrspace(1) %p, i1 %c) gc "coreclr" personality ptr @work {
entry:
  br i1 %c, label %slow, label %join
slow:
  %token = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @work, i32 0, i32 0, i32 0, i32 0) to label %join unwind label %pad
join:
  %value = load i8, ptr addrspace(1) %p
;                                    ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%token`, which may have moved its object
; | fix: Add `%p` to `"gc-live"` and relocate it
  ret i8 %value
pad:
  %caught = landingpad token cleanup
  ret i8 0
}

; Both edges meet again.
define i8 @edges_meet(ptr addrspace(1) %p, i1 %c) gc "coreclr" personality ptr @work {
entry:
  %token = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @work, i32 0, i32 0, i32 0, i32 0) to label %join unwind label %pad
pad:
  %caught = landingpad token cleanup
  br label %join
join:
  %value = load i8, ptr addrspace(1) %p
;                                    ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%token`, which may have moved its object
; | fix: Add `%p` to `"gc-live"` and relocate it
  ret i8 %value
}

; The invoke is the latch of its own loop.
define i8 @own_latch(ptr addrspace(1) %p, i1 %c) gc "coreclr" personality ptr @work {
entry:
  br label %loop
loop:
  %now = phi ptr addrspace(1) [ %p, %entry ], [ %now, %loop ]
  store i8 0, ptr addrspace(1) %now
;                              ^^^^
; | error[poisoned-use]: `%now` is poisoned: it mixes a fresh pointer with `%now`, stale since the statepoint `%token`
; | fix: Add `%now` to `"gc-live"` and relocate it
  %token = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @work, i32 0, i32 0, i32 0, i32 0) to label %loop unwind label %pad
pad:
  %caught = landingpad token cleanup
  ret i8 0
}

declare void @work()
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
