; RUN: check
; RUN: rewrite
; The result enters the loop once, and its relocated copy comes round.
define void @f() gc "coreclr" personality ptr @pers {
entry:
  %object = invoke ptr addrspace(1) @make() "gc-leaf-function" to label %loop unwind label %pad
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-miscompiles]: `opt` 22 silently miscompiles `%object`, the result of a leaf invoke that leads straight into a loop
loop:
  store i8 0, ptr addrspace(1) %object
  call void @poll()
  br label %loop
pad:
  %caught = landingpad token cleanup
  ret void
}

declare void @poll()
declare ptr addrspace(1) @make()
declare i32 @pers(...)

;>
;> define void @f() gc "coreclr" personality ptr @pers {
;> entry:
;>   %object = invoke ptr addrspace(1) @make() #0
;>           to label %loop unwind label %pad
;>
;> loop:                                             ; preds = %loop, %entry
;>   %.0 = phi ptr addrspace(1) [ %object, %entry ], [ %object.relocated, %loop ]
;>   store i8 0, ptr addrspace(1) %.0, align 1
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %.0) ]
;>   %object.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%.0, %.0)
;>   br label %loop
;>
;> pad:                                              ; preds = %entry
;>   %caught = landingpad token
;>           cleanup
;>   ret void
;> }
;>
;> declare void @poll()
;>
;> declare ptr addrspace(1) @make()
;>
;> declare i32 @pers(...)
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #1
;>
;> attributes #0 = { "gc-leaf-function" }
;> attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
;> warning[opt-miscompiles]: `opt` 22 silently miscompiles `%object`, the result of a leaf invoke that leads straight into a loop
;>  --> <stdin>:6:3
;>   |
;> 6 |   %object = invoke ptr addrspace(1) @make() "gc-leaf-function" to label %loop unwind label %pad
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: This rewrite carries it round the loop. For `opt`, give the invoke a normal block of its own.
;>
;> exit status: 1
