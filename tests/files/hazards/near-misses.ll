; Each of these resembles a hazard, and is right.
; RUN: check

declare void @poll()
declare void @panic() noreturn

define i1 @member_tested_for_null({ ptr addrspace(1), i64 } %pair) gc "statepoint-example" {
  call void @poll()
  %member = extractvalue { ptr addrspace(1), i64 } %pair, 0
;                                                  ^^^^^
; | note[llvm-false-alarm]: LLVM's safepoint verifier rejects this use of `%pair`, but it is safe: it takes out no pointer whose address matters
;                                                  ^^^^^
; | note[opt-asserts]: an LLVM built with assertions aborts on `%pair`, an aggregate that holds a GC pointer
  %empty = icmp eq ptr addrspace(1) %member, null
  ret i1 %empty
}

define i1 @tag_in_the_top_byte(ptr addrspace(1) %p) gc "statepoint-example" {
  %before = ptrtoint ptr addrspace(1) %p to i64
  %tag = lshr i64 %before, 56
  call void @poll()
  %after = ptrtoint ptr addrspace(1) %p to i64
  %again = lshr i64 %after, 56
  %same = icmp eq i64 %tag, %again
  ret i1 %same
}

define void @require(i1 %holds) "gc-leaf-function" gc "statepoint-example" {
  br i1 %holds, label %fine, label %fail
fine:
  ret void
fail:
  call void @panic()
  unreachable
}

define ptr addrspace(1) @leaf_that_collects_only_to_panic(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
  call void @require(i1 %c)
  ret ptr addrspace(1) %p
}

define ptr addrspace(1) @base_loaded_twice(ptr %root) gc "statepoint-example" {
  %object = load ptr addrspace(1), ptr %root
  %base = load ptr addrspace(1), ptr %root
  %field = getelementptr i8, ptr addrspace(1) %object, i64 8
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %base, ptr addrspace(1) %field) ]
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 1)
  %picked = select i1 true, ptr addrspace(1) %moved, ptr addrspace(1) %field
;                                                                     ^^^^^^
; | note[llvm-false-alarm]: LLVM's safepoint verifier rejects this use of `%field`, but it is safe: nothing relies on the address in the result
  ret ptr addrspace(1) %picked
}

define ptr addrspace(1) @group_left_out(ptr addrspace(1) %p) gc "statepoint-example" {
  call void @poll() #3
; ^^^^^^^^^^^^^^^^^^^^
; | unsure[snippet-completed]: the attributes that apply here are not shown
; ^^^^^^^^^^^^^^^^^^^^
; | unsure[unwrapped-call]: the call to `@poll` is neither a statepoint nor a leaf, and `%p` is live across it, unless its missing attribute group makes it a leaf
;                   ^^
; | note[snippet-completed]: read as a snippet: took `#3` as empty
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  ret ptr addrspace(1) %moved
}
