; The runtime of the toy language, as its README describes it.

@rt_gc_requested = global i64 0
@rt_gc_count = global i64 0

@number = private constant [4 x i8] c"%ld\00"
@number_line = private constant [5 x i8] c"%ld\0A\00"
@text_line = private constant [6 x i8] c"%.*s\0A\00"

declare i32 @printf(ptr, ...)
declare i32 @snprintf(ptr, i64, ptr, ...)

declare void @rt_barrier(ptr addrspace(1) "gc-barrier") "gc-leaf-function"
declare void @rt_add_root(ptr "gc-root") "gc-leaf-function"
declare void @rt_bounds() noreturn "gc-leaf-function"

define void @rt_request_gc() "gc-leaf-function" "gc-requests" {
  store i64 1, ptr @rt_gc_requested
  ret void
}

define void @rt_poll() "gc-collects" {
  call void @count_collection()
  ret void
}

define ptr addrspace(1) @rt_alloc(i64 %references, i64 %others) allockind("alloc,zeroed") "gc-collects"
    "gc-allocates"="8 + 8 * %references + 8 * %others" "gc-references"="8..8 + 8 * %references" {
  call void @count_collection()
  %object = call ptr addrspace(1) @rt_alloc(i64 %references, i64 %others)
  %fields = add i64 %references, %others
  call void @write_header(ptr addrspace(1) %object, i64 %fields)
  ret ptr addrspace(1) %object
}

define ptr addrspace(1) @rt_alloc_old(i64 %references, i64 %others) allockind("alloc,zeroed") "gc-leaf-function"
    "gc-allocates"="8 + 8 * %references + 8 * %others" "gc-references"="8..8 + 8 * %references" "gc-pinned" {
  %object = call ptr addrspace(1) @rt_alloc_old(i64 %references, i64 %others)
  %fields = add i64 %references, %others
  call void @write_header(ptr addrspace(1) %object, i64 %fields)
  ret ptr addrspace(1) %object
}

define ptr addrspace(1) @rt_alloc_refs(i64 %length) allockind("alloc,zeroed") "gc-collects"
    "gc-allocates"="16 + 8 * %length" "gc-references"="16.." {
  call void @count_collection()
  %array = call ptr addrspace(1) @rt_alloc_refs(i64 %length)
  %fields = add i64 %length, 1
  call void @write_header(ptr addrspace(1) %array, i64 %fields)
  ret ptr addrspace(1) %array
}

define ptr addrspace(1) @rt_string(ptr %text, i64 %length) "gc-collects" "gc-allocates" "gc-references"="none" {
  %string = call ptr addrspace(1) @new_string(i64 %length)
  %bytes = getelementptr i8, ptr addrspace(1) %string, i64 16
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %bytes, ptr %text, i64 %length, i1 false)
  ret ptr addrspace(1) %string
}

; It collects once, in @rt_string.
define ptr addrspace(1) @rt_itoa(i64 %value) "gc-allocates" "gc-references"="none" {
  %digits = alloca [24 x i8]
  %count = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %digits, i64 24, ptr @number, i64 %value)
  %length = zext i32 %count to i64
  %string = call ptr addrspace(1) @rt_string(ptr %digits, i64 %length)
  ret ptr addrspace(1) %string
}

define ptr addrspace(1) @rt_concat(ptr addrspace(1) %left, ptr addrspace(1) %right)
    "gc-collects" "gc-allocates" "gc-references"="none" {
  %left.length = call i64 @length_of(ptr addrspace(1) %left)
  %right.length = call i64 @length_of(ptr addrspace(1) %right)
  %length = add i64 %left.length, %right.length
  %string = call ptr addrspace(1) @new_string(i64 %length)
  %start = getelementptr i8, ptr addrspace(1) %string, i64 16
  %middle = getelementptr i8, ptr addrspace(1) %start, i64 %left.length
  %left.bytes = getelementptr i8, ptr addrspace(1) %left, i64 16
  %right.bytes = getelementptr i8, ptr addrspace(1) %right, i64 16
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) %start, ptr addrspace(1) %left.bytes, i64 %left.length, i1 false)
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) %middle, ptr addrspace(1) %right.bytes, i64 %right.length, i1 false)
  ret ptr addrspace(1) %string
}

define void @rt_print_int(i64 %value) "gc-leaf-function" {
  %count = call i32 (ptr, ...) @printf(ptr @number_line, i64 %value)
  ret void
}

define void @rt_print_str(ptr addrspace(1) %string) "gc-leaf-function" {
  %length = call i64 @length_of(ptr addrspace(1) %string)
  %precision = trunc i64 %length to i32
  %bytes = getelementptr i8, ptr addrspace(1) %string, i64 16
  %count = call i32 (ptr, ...) @printf(ptr @text_line, i32 %precision, ptr addrspace(1) %bytes)
  ret void
}

; For a function that has just collected.
define internal ptr addrspace(1) @new_string(i64 %length) allockind("alloc,zeroed") "gc-leaf-function"
    "gc-allocates"="24 + %length" "gc-references"="none" {
  call void @count_collection()
  %string = call ptr addrspace(1) @new_string(i64 %length)
  %padded = add i64 %length, 15
  %fields = udiv i64 %padded, 8
  call void @write_header(ptr addrspace(1) %string, i64 %fields)
  %field = getelementptr i8, ptr addrspace(1) %string, i64 8
  store i64 %length, ptr addrspace(1) %field
  ret ptr addrspace(1) %string
}

define internal i64 @length_of(ptr addrspace(1) %string) "gc-leaf-function" {
  %field = getelementptr i8, ptr addrspace(1) %string, i64 8
  %length = load i64, ptr addrspace(1) %field
  ret i64 %length
}

; Of a header, programs may rely only on the size in its top 24 bits.
define internal void @write_header(ptr addrspace(1) %object, i64 %fields) "gc-leaf-function" {
  %words = add i64 %fields, 1
  %header = shl i64 %words, 40
  store i64 %header, ptr addrspace(1) %object
  ret void
}

define internal void @count_collection() "gc-leaf-function" {
  %before = load i64, ptr @rt_gc_count
  %now = add i64 %before, 1
  store i64 %now, ptr @rt_gc_count
  store i64 0, ptr @rt_gc_requested
  ret void
}
