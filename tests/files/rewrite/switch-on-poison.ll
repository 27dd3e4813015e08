; RUN: opt -S -passes=rewrite-statepoints-for-gc
; The compare that stands for the only case is folded.
define void @f(ptr addrspace(1) %p) gc "coreclr" {
  switch i8 poison, label %other [ i8 1, label %one ]
one:
  ret void
other:
  ret void
}

;>
;> define void @f(ptr addrspace(1) %p) gc "coreclr" {
;>   br i1 poison, label %one, label %other
;>
;> one:                                              ; preds = %0
;>   ret void
;>
;> other:                                            ; preds = %0
;>   ret void
;> }
