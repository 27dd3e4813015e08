; RUN: opt -S -passes=function(mem2reg),rewrite-statepoints-for-gc
; The only store of a constant counts even for a load before it.
define void @f(ptr addrspace(1) %p) gc "coreclr" {
  %slot = alloca i8
  %early = load i8, ptr %slot
  store i8 5, ptr %slot
  call void (...) @keep(i8 %early)
  ret void
}
declare void @keep(...) "gc-leaf-function"

;>
;> define void @f(ptr addrspace(1) %p) gc "coreclr" {
;>   call void (...) @keep(i8 5)
;>   ret void
;> }
;>
;> declare void @keep(...) #0
;>
;> attributes #0 = { "gc-leaf-function" }
