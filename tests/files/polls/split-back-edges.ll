; Each back edge of a latch gets a block and a poll of its own.
; RUN: opt -S -passes=place-safepoints -spp-split-backedge -spp-no-entry

declare void @stop()

define void @gc.safepoint_poll() {
  call void @stop()
  ret void
}

define void @shared_latch(i1 %c) gc "coreclr" {
entry:
  br label %outer
outer:
  %trip = phi i32 [ 0, %entry ], [ 1, %inner ]
  br label %inner
inner:
  br i1 %c, label %inner, label %outer
}

define void @plain_jump() gc "coreclr" {
entry:
  br label %loop
loop:
  br label %loop
}

;>
;> declare void @stop()
;>
;> define void @gc.safepoint_poll() {
;>   call void @stop()
;>   ret void
;> }
;>
;> define void @shared_latch(i1 %c) gc "coreclr" {
;> entry:
;>   br label %outer
;>
;> outer:                                            ; preds = %inner.outer_crit_edge, %entry
;>   %trip = phi i32 [ 0, %entry ], [ 1, %inner.outer_crit_edge ]
;>   br label %inner
;>
;> inner:                                            ; preds = %inner.inner_crit_edge, %outer
;>   br i1 %c, label %inner.inner_crit_edge, label %inner.outer_crit_edge
;>
;> inner.outer_crit_edge:                            ; preds = %inner
;>   call void @stop()
;>   br label %outer
;>
;> inner.inner_crit_edge:                            ; preds = %inner
;>   call void @stop()
;>   br label %inner
;> }
;>
;> define void @plain_jump() gc "coreclr" {
;> entry:
;>   br label %loop
;>
;> loop:                                             ; preds = %loop.split, %entry
;>   br label %loop.split
;>
;> loop.split:                                       ; preds = %loop
;>   call void @stop()
;>   br label %loop
;> }
