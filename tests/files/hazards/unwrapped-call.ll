; A plain call among statepoints is reported if a GC pointer is live across it.
; RUN: check

declare void @poll()
declare void @use(ptr addrspace(1)) "gc-leaf-function"

define void @before_the_statepoint(ptr addrspace(1) %p) gc "statepoint-example" {
  call void @poll()
; ^^^^^^^^^^^^^^^^^
; | warning[unwrapped-call]: the call to `@poll` is neither a statepoint nor a leaf, and `%p` is live across it
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  ret void
}

define void @indirect_in_loop(ptr addrspace(1) %p, ptr %f, i1 %c) gc "statepoint-example" {
entry:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  br label %loop
loop:
  call void @use(ptr addrspace(1) %q)
  call void %f()
; ^^^^^^^^^^^^^^
; | warning[unwrapped-call]: the call to `%f` is neither a statepoint nor a leaf, and `%q` is live across it
; | fix: Mark the call as a leaf, promising that it never collects
  br i1 %c, label %loop, label %done
done:
  ret void
}

define ptr addrspace(1) @to_a_function_that_collects(ptr addrspace(1) %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  call void @nothing_live(ptr addrspace(1) null)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[unwrapped-call]: the call to `@nothing_live` is neither a statepoint nor a leaf, and `%q` is live across it
  ret ptr addrspace(1) %q
}

define void @nothing_live(ptr addrspace(1) %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  call void @use(ptr addrspace(1) %q)
  call void @poll()
  ret void
}

define i1 @only_tested_for_null(ptr addrspace(1) %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  call void @poll()
  %z = icmp eq ptr addrspace(1) %q, null
  ret i1 %z
}

define ptr addrspace(1) @leaf(ptr addrspace(1) %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  call void @poll() "gc-leaf-function"
  ret ptr addrspace(1) %q
}
