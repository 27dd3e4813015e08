; RUN: check
; RUN: run --quiet --function main
; RUN: run --quiet --function unmarked
declare ptr addrspace(1) @new(i64 %references) allockind("alloc,zeroed") "gc-collects" "gc-allocates"="32" "gc-references"="0..8 * %references"
declare void @collect() "gc-collects"
@cards = external global [0 x i8] "gc-barrier" "gc-tags"="1"
@format = constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)

define void @main() gc "statepoint-example" {
  %holder = call ptr addrspace(1) @new(i64 2)
  %box = call ptr addrspace(1) @new(i64 1)
  %n = load i64, ptr addrspace(1) %box
  call void @collect()
  %m = add i64 %n, 20
  %shifted = shl i64 %m, 1
  %word = or i64 %shifted, 1
  %tagged = inttoptr i64 %word to ptr addrspace(1)
  store ptr addrspace(1) %tagged, ptr addrspace(1) %box
  store ptr addrspace(1) %box, ptr addrspace(1) %holder
  %address = ptrtoint ptr addrspace(1) %holder to i64
  %index = lshr i64 %address, 9
  %card = getelementptr i8, ptr @cards, i64 %index
  store i8 1, ptr %card
  call void @collect()
  %again = load ptr addrspace(1), ptr addrspace(1) %holder
  %value = load i64, ptr addrspace(1) %again
  %count = call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

define i64 @unmarked() gc "statepoint-example" {
  %holder = call ptr addrspace(1) @new(i64 1)
  %box = call ptr addrspace(1) @new(i64 0)
  store ptr addrspace(1) %box, ptr addrspace(1) %holder
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[missing-barrier]: `%box` is stored in `%holder`, and no write barrier runs before the call to `@collect`
  call void @collect()
  %again = load ptr addrspace(1), ptr addrspace(1) %holder
  %value = load i64, ptr addrspace(1) %again
  ret i64 %value
}

define ptr addrspace(1) @add(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %cell) gc "statepoint-example" {
  %x = ptrtoint ptr addrspace(1) %a to i64
  %y = ptrtoint ptr addrspace(1) %b to i64
  %sum = add i64 %x, %y
  %word = add i64 %sum, -1
  %tagged = inttoptr i64 %word to ptr addrspace(1)
  store ptr addrspace(1) %tagged, ptr addrspace(1) %cell
  call void @collect()
  ret ptr addrspace(1) %tagged
}

;> 41

;> error[fault]: Reads through `%again`, which is stale: the safepoint on line 36 did not update it, and object B has been freed.
;>   --> <stdin>:38:39
;>    |
;> 36 |   call void @collect()
;>    |   -------------------- the collector ran here
;> 37 |   %again = load ptr addrspace(1), ptr addrspace(1) %holder
;>    |   -------------------------------------------------------- the pointer comes from here
;> 38 |   %value = load i64, ptr addrspace(1) %again
;>    |                                       ^^^^^^
;>
;> exit status: 1
