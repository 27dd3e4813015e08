; `opt` polls between a deoptimisation and its return.
; RUN: opt -S -passes=place-safepoints

declare void @stop()

define void @gc.safepoint_poll() {
  call void @stop()
  ret void
}

define void @leave() gc "statepoint-example" {
  call void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"() ]
  ret void
}

declare void @llvm.experimental.deoptimize.isVoid(...)

;>
;> declare void @stop()
;>
;> define void @gc.safepoint_poll() {
;>   call void @stop()
;>   ret void
;> }
;>
;> define void @leave() gc "statepoint-example" {
;>   call void @stop()
;>   call void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"() ]
;>   ret void
;> }
;>
;> declare void @llvm.experimental.deoptimize.isVoid(...)
;> warning[opt-fails]: `opt` 22 writes invalid IR here: it polls between this call and its `ret`
;>   --> <stdin>:12:3
;>    |
;> 12 |   call void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"() ]
;>    |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>    |
;>    = help: Here the poll precedes the call. For `opt`, call any function first.
;>
;> exit status: 1
