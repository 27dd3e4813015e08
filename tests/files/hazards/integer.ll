; An address that crosses a safepoint as an integer.
; RUN: check

declare void @poll()
declare void @log(i64) "gc-leaf-function"

define ptr addrspace(1) @tagged(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %tag = or i64 %i, 1
  call void @poll()
  %clear = and i64 %tag, -8
  %q = inttoptr i64 %clear to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-as-integer]: `%q` is rebuilt from the address that `%p` had before the call to `@poll`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @compressed(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %s = lshr i64 %i, 3
  %n = trunc i64 %s to i32
  call void @poll()
  %w = zext i32 %n to i64
  %a = shl i64 %w, 3
  %q = inttoptr i64 %a to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-as-integer]: `%q` is rebuilt from the address that `%p` had before the call to `@poll`
  ret ptr addrspace(1) %q
}

define void @cursor(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  %i = ptrtoint ptr addrspace(1) %p to i64
  br label %loop
loop:
  %at = phi i64 [ %i, %entry ], [ %next, %loop ]
  %raw = inttoptr i64 %at to ptr
  store i8 0, ptr %raw
;                 ^^^^
; | warning[pointer-as-integer]: `%raw` still holds the address that `%p` had before the call to `@poll`
  %next = add i64 %at, 1
  call void @poll()
  br i1 %c, label %loop, label %done
done:
  ret void
}

define ptr addrspace(1) @vector(<2 x ptr addrspace(1)> %v) gc "statepoint-example" {
  %i = ptrtoint <2 x ptr addrspace(1)> %v to <2 x i64>
  call void @poll()
  %e = extractelement <2 x i64> %i, i32 1
  %q = inttoptr i64 %e to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-as-integer]: `%q` is rebuilt from the address that `%v` had before the call to `@poll`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @in_a_slot(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca i64
  %i = ptrtoint ptr addrspace(1) %p to i64
  store i64 %i, ptr %s
  call void @poll()
  %j = load i64, ptr %s
  %q = inttoptr i64 %j to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-as-integer]: `%q` is rebuilt from the address that `%p` had before the call to `@poll`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @in_a_struct(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %s = insertvalue { i64, i64 } zeroinitializer, i64 %i, 1
  call void @poll()
  %j = extractvalue { i64, i64 } %s, 1
  %q = inttoptr i64 %j to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-as-integer]: `%q` is rebuilt from the address that `%p` had before the call to `@poll`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @added_to_null(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  call void @poll()
  %q = getelementptr i8, ptr addrspace(1) null, i64 %i
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-as-integer]: `%q` is rebuilt from the address that `%p` had before the call to `@poll`
  ret ptr addrspace(1) %q
}

define i1 @compared(ptr addrspace(1) %p, ptr addrspace(1) %q) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  call void @poll()
  %j = ptrtoint ptr addrspace(1) %q to i64
  %e = icmp eq i64 %i, %j
;                  ^^
; | warning[pointer-as-integer]: `%i` is the address that `%p` had before the call to `@poll`, but the other operand is from after it
  ret i1 %e
}

define ptr addrspace(1) @distance(ptr addrspace(1) %p, i64 %index) gc "statepoint-example" {
  %d = getelementptr i64, ptr addrspace(1) %p, i64 %index
  %i = ptrtoint ptr addrspace(1) %p to i64
  %j = ptrtoint ptr addrspace(1) %d to i64
  %off = sub i64 %j, %i
  call void @poll()
  %k = ptrtoint ptr addrspace(1) %p to i64
  %sum = add i64 %k, %off
  %q = inttoptr i64 %sum to ptr addrspace(1)
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @tag_bits(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %tag = and i64 %i, 7
  call void @poll()
  %j = ptrtoint ptr addrspace(1) %p to i64
  %k = or i64 %j, %tag
  %q = inttoptr i64 %k to ptr addrspace(1)
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @back_in_time(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %q = inttoptr i64 %i to ptr addrspace(1)
  call void @poll()
  ret ptr addrspace(1) %q
}

define i1 @tested_for_zero(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  call void @poll()
  %z = icmp eq i64 %i, 0
  ret i1 %z
}

define void @logged(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  call void @poll()
  call void @log(i64 %i)
;                    ^^
; | unsure[pointer-as-integer]: `%i` holds the address that `%p` had before the call to `@poll`, which is safe only if it never becomes a pointer again
  ret void
}

define ptr addrspace(1) @unknown(i64 %word) gc "statepoint-example" {
  call void @poll()
  %q = inttoptr i64 %word to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | unsure[pointer-as-integer]: `%word` becomes the GC pointer `%q`, but crossed the call to `@poll` untracked, which is safe only if it is not the address of an object that can move
  ret ptr addrspace(1) %q
}
