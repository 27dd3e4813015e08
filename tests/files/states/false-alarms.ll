; Correct code that LLVM's verifier rejects gets a note.
; RUN: check

declare void @poll()
declare ptr addrspace(1) @make()

define ptr addrspace(1) @never_entered(ptr addrspace(1) %p, i1 %c) gc "by-hand" {
entry:
  br i1 true, label %join, label %slow
slow:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br i1 %c, label %slow, label %join
join:
  ret ptr addrspace(1) %p
;                      ^^
; | note[llvm-false-alarm]: LLVM's safepoint verifier rejects this use of `%p`, but it is safe: no statepoint that can run comes between
}

define ptr addrspace(1) @default_case(ptr addrspace(1) %p) gc "by-hand" {
entry:
  switch i8 7, label %join [ i8 1, label %slow ]
slow:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br label %join
join:
  ret ptr addrspace(1) %p
;                      ^^
; | note[llvm-false-alarm]: LLVM's safepoint verifier rejects this use of `%p`, but it is safe: no statepoint that can run comes between
}

define i64 @length_of_slice({ ptr addrspace(1), i64 } %s) gc "statepoint-example" {
  call void @poll()
  %n = extractvalue { ptr addrspace(1), i64 } %s, 1
;                                             ^^
; | note[llvm-false-alarm]: LLVM's safepoint verifier rejects this use of `%s`, but it is safe: it takes out no pointer whose address matters
;                                             ^^
; | note[opt-asserts]: an LLVM built with assertions aborts on `%s`, an aggregate that holds a GC pointer
  ret i64 %n
}

define { ptr addrspace(1), i64 } @pointer_replaced({ ptr addrspace(1), i64 } %s) gc "statepoint-example" {
  %p = call ptr addrspace(1) @make()
  %r = insertvalue { ptr addrspace(1), i64 } %s, ptr addrspace(1) %p, 0
;                                            ^^
; | note[llvm-false-alarm]: LLVM's safepoint verifier rejects this use of `%s`, but it is safe: it takes out no pointer whose address matters
;                                            ^^
; | note[opt-asserts]: an LLVM built with assertions aborts on `%s`, an aggregate that holds a GC pointer
  ret { ptr addrspace(1), i64 } %r
}

define i1 @order_of_visits(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c, i1 %d) gc "statepoint-example" {
entry:
  br i1 %c, label %left, label %right
left:
  br i1 %d, label %one, label %two
one:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br label %both
two:
  %u = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br label %both
both:
  br label %join
right:
  %w = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br label %join
join:
  %m = phi ptr addrspace(1) [ %q, %both ], [ %p, %right ]
  br label %end
end:
  %f = getelementptr i64, ptr addrspace(1) %m, i64 2
  %e = icmp ult ptr addrspace(1) %f, %p
;                                ^^
; | note[llvm-false-alarm]: LLVM's safepoint verifier may reject this use of `%f` on some runs, but it is safe: on every path, both sides went stale together
  ret i1 %e
}
; gc-strategy: by-hand rewrite=no
