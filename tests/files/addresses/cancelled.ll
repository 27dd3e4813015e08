; These all let go of the address before the safepoint, so they are safe.
; RUN: check

declare void @poll()
declare void @count(i64) "gc-leaf-function"
declare void @die() noreturn

define i64 @length_of_a_scan(ptr addrspace(1) %text) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %at = phi ptr addrspace(1) [ %text, %entry ], [ %next, %loop ]
  %next = getelementptr i8, ptr addrspace(1) %at, i64 1
  %byte = load i8, ptr addrspace(1) %at
  %more = icmp ne i8 %byte, 0
  br i1 %more, label %loop, label %done
done:
  %end = ptrtoint ptr addrspace(1) %at to i64
  %start = ptrtoint ptr addrspace(1) %text to i64
  %bytes = sub i64 %end, %start
  %words = ashr i64 %bytes, 3
  call void @poll()
  ret i64 %words
}

define i1 @same_object(ptr addrspace(1) %p, ptr addrspace(1) %q) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %j = ptrtoint ptr addrspace(1) %q to i64
  %same = icmp eq i64 %i, %j
  call void @poll()
  ret i1 %same
}

define i64 @tag_and_null(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  call void @poll()
  %tag = and i64 %i, 7
  %null = icmp eq i64 %i, 0
  %result = select i1 %null, i64 0, i64 %tag
  ret i64 %result
}

define void @card_marked_at_once(ptr addrspace(1) %p, ptr %cards) gc "statepoint-example" {
  call void @poll()
  %i = ptrtoint ptr addrspace(1) %p to i64
  %index = lshr i64 %i, 9
  %card = getelementptr i8, ptr %cards, i64 %index
  store i8 1, ptr %card
  call void @poll()
  ret void
}

define i64 @number_beside_a_dead_pointer(ptr addrspace(1) %p, i64 %n) gc "statepoint-example" {
  %s = alloca { ptr addrspace(1), i64 }
  %field = getelementptr { ptr addrspace(1), i64 }, ptr %s, i64 0, i32 1
  store ptr addrspace(1) %p, ptr %s
  store i64 %n, ptr %field
  call void @poll()
  %m = load i64, ptr %field
  ret i64 %m
}

define ptr addrspace(1) @cleared(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  call void @poll()
  call void @llvm.memset.p0.i64(ptr %s, i8 0, i64 8, i1 false)
  %q = load ptr addrspace(1), ptr %s
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @never_returns(ptr addrspace(1) %p, i1 %fails) gc "statepoint-example" {
entry:
  %i = ptrtoint ptr addrspace(1) %p to i64
  br i1 %fails, label %fail, label %go
fail:
  call void @die()
  br label %go
go:
  %q = inttoptr i64 %i to ptr addrspace(1)
  ret ptr addrspace(1) %q
}

define i64 @buffer_of_numbers(ptr addrspace(1) %p, i64 %n) gc "statepoint-example" {
  %buffer = alloca [8 x i64]
  call void @llvm.memcpy.p0.p1.i64(ptr %buffer, ptr addrspace(1) %p, i64 64, i1 false)
  call void @poll()
  %at = getelementptr i64, ptr %buffer, i64 %n
  %m = load i64, ptr %at
  call void @count(i64 %m)
  ret i64 %m
}

define i64 @both_tags(ptr addrspace(1) %p, ptr addrspace(1) %q) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %j = ptrtoint ptr addrspace(1) %q to i64
  %both = and i64 %i, %j
  %tag = and i64 %both, 1
  call void @poll()
  ret i64 %tag
}

define ptr addrspace(1) @small_integer(i64 %n) gc "statepoint-example" {
  call void @poll()
  %twice = shl i64 %n, 1
  %tagged = or i64 %twice, 1
  %boxed = inttoptr i64 %tagged to ptr addrspace(1)
  ret ptr addrspace(1) %boxed
}
