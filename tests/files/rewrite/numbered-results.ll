; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Numbered structs are counted in the order of first need in the module. `cc10` has a name.
%0 = type { i8 }
%1 = type { i64 }
declare %0 @small()
declare cc10 %1 @large()
define %1 @earlier() gc "coreclr" {
  %r = call cc10 %1 @large()
  ret %1 %r
}

define void @f(ptr addrspace(1) %p) gc "coreclr" {
  %a = call %0 @small()
  %b = call cc10 %1 @large()
  call void (...) @keep(%0 %a, %1 %b)
  ret void
}
declare void @keep(...) "gc-leaf-function"
