; Functions of the module are followed through their summaries.
; RUN: check

declare void @poll()

define internal i64 @encode(ptr addrspace(1) %p) "gc-leaf-function" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %tagged = or i64 %i, 1
  ret i64 %tagged
}

define internal void @touch(i64 %word) "gc-leaf-function" {
  %i = and i64 %word, -8
  %at = inttoptr i64 %i to ptr
  store i8 0, ptr %at
  ret void
}

define internal void @fill(ptr %to, ptr addrspace(1) %p) "gc-leaf-function" {
  store ptr addrspace(1) %p, ptr %to
  ret void
}

define internal i64 @countdown(i64 %word, i64 %n) "gc-leaf-function" {
entry:
  %done = icmp eq i64 %n, 0
  br i1 %done, label %stop, label %again
stop:
  ret i64 %word
again:
  %m = sub i64 %n, 1
  %result = call i64 @countdown(i64 %word, i64 %m)
  ret i64 %result
}

define void @in_time(ptr addrspace(1) %p) gc "statepoint-example" {
  call void @poll()
  %word = call i64 @encode(ptr addrspace(1) %p)
  call void @touch(i64 %word)
  call void @poll()
  ret void
}

define void @too_late(ptr addrspace(1) %p) gc "statepoint-example" {
  %word = call i64 @encode(ptr addrspace(1) %p)
  %same = call i64 @countdown(i64 %word, i64 3)
  call void @poll()
  call void @touch(i64 %same)
;                      ^^^^^
; | warning[pointer-as-integer]: `%same` still holds the address that `%p` had before the call to `@poll`
  ret void
}

define ptr addrspace(1) @refilled(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  call void @fill(ptr %s, ptr addrspace(1) %p)
  call void @poll()
  call void @fill(ptr %s, ptr addrspace(1) %p)
  %q = load ptr addrspace(1), ptr %s
  ret ptr addrspace(1) %q
}
