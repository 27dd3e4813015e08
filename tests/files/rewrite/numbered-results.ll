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

;>
;> %0 = type { i8 }
;> %1 = type { i64 }
;>
;> declare %0 @small()
;>
;> declare ghccc %1 @large()
;>
;> define %1 @earlier() gc "coreclr" {
;>   %statepoint_token = call ghccc token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(%1 ()) @large, i32 0, i32 0, i32 0, i32 0)
;>   %r1 = call %1 @llvm.experimental.gc.result.s_s.0(token %statepoint_token)
;>   ret %1 %r1
;> }
;>
;> define void @f(ptr addrspace(1) %p) gc "coreclr" {
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(%0 ()) @small, i32 0, i32 0, i32 0, i32 0)
;>   %a1 = call %0 @llvm.experimental.gc.result.s_s.1(token %statepoint_token)
;>   %statepoint_token2 = call ghccc token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(%1 ()) @large, i32 0, i32 0, i32 0, i32 0)
;>   %b3 = call %1 @llvm.experimental.gc.result.s_s.0(token %statepoint_token2)
;>   call void (...) @keep(%0 %a1, %1 %b3)
;>   ret void
;> }
;>
;> declare void @keep(...) #0
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare %1 @llvm.experimental.gc.result.s_s.0(token) #1
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare %0 @llvm.experimental.gc.result.s_s.1(token) #1
;>
;> attributes #0 = { "gc-leaf-function" }
;> attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
