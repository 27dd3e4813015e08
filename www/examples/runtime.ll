; Two modules, joined by name. The second describes the runtime.
; @main stores a young object in an older one, and forgets the
; write barrier. Run it to the end to see it fail.

;--- main.ll
declare ptr addrspace(1) @allocate(i64)
declare void @print(i64) "gc-leaf-function"
declare void @barrier(ptr addrspace(1)) "gc-leaf-function"

define void @main() gc "statepoint-example" {
  %holder = call ptr addrspace(1) @allocate(i64 1)
  %number = call ptr addrspace(1) @allocate(i64 0)
  store i64 42, ptr addrspace(1) %number
  store ptr addrspace(1) %number, ptr addrspace(1) %holder
  ; call void @barrier(ptr addrspace(1) %holder)
  call void @show(ptr addrspace(1) %holder)
  %other = call ptr addrspace(1) @allocate(i64 0)
  call void @show(ptr addrspace(1) %holder)
  ret void
}

define void @show(ptr addrspace(1) %holder) "gc-leaf-function" {
  %number = load ptr addrspace(1), ptr addrspace(1) %holder
  %value = load i64, ptr addrspace(1) %number
  call void @print(i64 %value)
  ret void
}

;--- runtime.ll
declare ptr addrspace(1) @allocate(i64 %references) allockind("alloc,zeroed")
    "gc-collects" "gc-allocates"="8" "gc-references"="0..8 * %references"
declare void @barrier(ptr addrspace(1) "gc-barrier") "gc-leaf-function"

@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)

define void @print(i64 %value) "gc-leaf-function" {
  %count = call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
