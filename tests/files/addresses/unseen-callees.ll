; What an unseen callee returns for an object may point into it.
; RUN: check

declare void @poll()
declare ptr @bytes_of(ptr addrspace(1)) "gc-leaf-function"
declare noalias ptr @copy_of(ptr addrspace(1)) "gc-leaf-function"
declare i64 @length_of(ptr addrspace(1)) "gc-leaf-function"
@table = global [8 x i8] zeroinitializer

define i8 @read_late(ptr addrspace(1) %string) gc "statepoint-example" {
  %bytes = call ptr @bytes_of(ptr addrspace(1) %string)
  call void @poll()
  %first = load i8, ptr %bytes
;                       ^^^^^^
; | unsure[pointer-in-other-space]: `%bytes` may still depend on the address that `%string` had before the call to `@poll`
  ret i8 %first
}

define i8 @through_a_pointer(ptr addrspace(1) %string, ptr %helper) gc "statepoint-example" {
  %word = call i64 %helper(ptr addrspace(1) %string) "gc-leaf-function"
  call void @poll()
  %bytes = inttoptr i64 %word to ptr
  %first = load i8, ptr %bytes
;                       ^^^^^^
; | unsure[pointer-as-integer]: `%bytes` may still depend on the address that `%string` had before the call to `@poll`
  ret i8 %first
}

define i8 @read_in_time(ptr addrspace(1) %string) gc "statepoint-example" {
  %bytes = call ptr @bytes_of(ptr addrspace(1) %string)
  %first = load i8, ptr %bytes
  call void @poll()
  ret i8 %first
}

define i8 @no_part_of_the_object(ptr addrspace(1) %object) gc "statepoint-example" {
  %method = call ptr @bytes_of(ptr addrspace(1) %object)
  %copy = call ptr @copy_of(ptr addrspace(1) %object)
  %length = call i64 @length_of(ptr addrspace(1) %object)
  call void @poll()
  call void %method()
  %entry = getelementptr i8, ptr @table, i64 %length
  store i8 0, ptr %entry
  %first = load i8, ptr %copy
  ret i8 %first
}
