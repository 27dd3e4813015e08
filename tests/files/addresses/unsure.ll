; Where the code may be right or wrong, the function is unsure.
; RUN: check

declare void @poll()
declare void @remember(i64)

define void @given_away(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  call void @remember(i64 %i)
;                         ^^
; | unsure[pointer-as-integer]: `%i` depends on the address of `%p`, and goes where the checks cannot follow it
  ret void
}

define void @left_in_the_heap(ptr addrspace(1) %p, ptr addrspace(1) %holder) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  store i64 %i, ptr addrspace(1) %holder
;           ^^
; | unsure[pointer-as-integer]: `%i` depends on the address of `%p`, and goes where the checks cannot follow it
  ret void
}

define ptr addrspace(1) @tagged_integer(ptr addrspace(1) %p) gc "statepoint-example" {
entry:
  %i = ptrtoint ptr addrspace(1) %p to i64
  %bit = and i64 %i, 1
  %small = icmp ne i64 %bit, 0
  br i1 %small, label %number, label %object
number:
  call void @poll()
  %sum = add i64 %i, 2
  %q = inttoptr i64 %sum to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | unsure[pointer-as-integer]: `%q` is rebuilt from the address that `%p` had before the call to `@poll`
  ret ptr addrspace(1) %q
object:
  ret ptr addrspace(1) %p
}

define i1 @ordered_by_address(ptr addrspace(1) %p, ptr addrspace(1) %q) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %j = ptrtoint ptr addrspace(1) %q to i64
  %less = icmp ult i64 %i, %j
  call void @poll()
  ret i1 %less
;        ^^^^^
; | unsure[pointer-as-integer]: `%less` depends on the address that `%p` had before the call to `@poll`, which is safe only if it never becomes a pointer again
}

declare ptr @malloc(i64)

define ptr @in_native_memory(ptr addrspace(1) %p) gc "statepoint-example" {
  %box = call ptr @malloc(i64 8)
  store ptr addrspace(1) %p, ptr %box
;                        ^^
; | unsure[pointer-in-other-space]: `%p` is stored in memory that is neither heap, global nor stack
  ret ptr %box
}
