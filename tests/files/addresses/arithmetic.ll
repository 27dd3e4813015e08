; Any operation keeps the dependence on an address.
; RUN: check

declare void @poll()

define ptr addrspace(1) @swapped(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %a = call i64 @llvm.bswap.i64(i64 %i)
  call void @poll()
  %b = call i64 @llvm.bswap.i64(i64 %a)
  %q = inttoptr i64 %b to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-as-integer]: `%q` is rebuilt from the address that `%p` had before the call to `@poll`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @boxed_in_a_double(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %tagged = or i64 %i, -281474976710656
  %d = bitcast i64 %tagged to double
  call void @poll()
  %bits = bitcast double %d to i64
  %j = and i64 %bits, 281474976710655
  %q = inttoptr i64 %j to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-as-integer]: `%q` is rebuilt from the address that `%p` had before the call to `@poll`
  ret ptr addrspace(1) %q
}

define i8 @hashed(ptr addrspace(1) %p, ptr %table) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %bucket = urem i64 %i, 101
  call void @poll()
  %entry = getelementptr i8, ptr %table, i64 %bucket
  %byte = load i8, ptr %entry
;                      ^^^^^^
; | warning[pointer-as-integer]: `%entry` still depends on the address that `%p` had before the call to `@poll`
  ret i8 %byte
}

define ptr addrspace(1) @in_a_vector(<2 x ptr addrspace(1)> %both) gc "statepoint-example" {
  %words = ptrtoint <2 x ptr addrspace(1)> %both to <2 x i64>
  call void @poll()
  %word = extractelement <2 x i64> %words, i32 1
  %q = inttoptr i64 %word to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-as-integer]: `%q` is rebuilt from the address that `%both` had before the call to `@poll`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @between_two_objects(ptr addrspace(1) %p, ptr addrspace(1) %other) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %j = ptrtoint ptr addrspace(1) %other to i64
  %gap = sub i64 %j, %i
  call void @poll()
  %q = getelementptr i8, ptr addrspace(1) %p, i64 %gap
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-as-integer]: `%q` is rebuilt from the address that `%other` had before the call to `@poll`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @compressed(ptr addrspace(1) %p, i64 %heap) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %off = sub i64 %i, %heap
  %small = trunc i64 %off to i32
  call void @poll()
  %wide = zext i32 %small to i64
  %j = add i64 %heap, %wide
  %q = inttoptr i64 %j to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-as-integer]: `%q` is rebuilt from the address that `%p` had before the call to `@poll`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @in_a_wide_word(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i128
  %high = shl i128 %i, 62
  call void @poll()
  %low = lshr i128 %high, 62
  %q = inttoptr i128 %low to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-as-integer]: `%q` is rebuilt from the address that `%p` had before the call to `@poll`
  ret ptr addrspace(1) %q
}

define i64 @bits_that_changed(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  call void @poll()
  %j = ptrtoint ptr addrspace(1) %p to i64
  %change = xor i64 %i, %j
;                   ^^
; | warning[pointer-as-integer]: `%i` is the address that `%p` had before the call to `@poll`, but the other operand is from after it
  ret i64 %change
}
