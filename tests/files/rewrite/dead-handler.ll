; RUN: opt -S -passes=rewrite-statepoints-for-gc
; The second handler catches the same as the first.
define void @f(ptr addrspace(1) %p) gc "coreclr" personality ptr @personality {
  invoke void (...) @keep() to label %done unwind label %choose
choose:
  %switch = catchswitch within none [label %first, label %second] unwind to caller
first:
  %a = catchpad within %switch [i32 1]
  catchret from %a to label %done
second:
  %b = catchpad within %switch [i32 1]
  catchret from %b to label %done
done:
  ret void
}
declare void @keep(...) "gc-leaf-function"
declare i32 @personality(...)

;>
;> define void @f(ptr addrspace(1) %p) gc "coreclr" personality ptr @personality {
;>   invoke void (...) @keep()
;>           to label %done unwind label %choose
;>
;> choose:                                           ; preds = %0
;>   %switch = catchswitch within none [label %first] unwind to caller
;>
;> first:                                            ; preds = %choose
;>   %a = catchpad within %switch [i32 1]
;>   catchret from %a to label %done
;>
;> done:                                             ; preds = %first, %0
;>   ret void
;> }
;>
;> declare void @keep(...) #0
;>
;> declare i32 @personality(...)
;>
;> attributes #0 = { "gc-leaf-function" }
