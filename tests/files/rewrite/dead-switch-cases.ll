; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Cases that lead to the default go, and a switch with one case left becomes a branch.
define void @f(i32 %n) gc "coreclr" {
entry:
  switch i32 %n, label %rest [ i32 1, label %rest  i32 2, label %two ], !prof !0
two:
  switch i32 %n, label %end [ i32 3, label %end  i32 4, label %rest  i32 5, label %five ], !prof !1
five:
  switch i32 7, label %end [ i32 7, label %rest ]
rest:
  call void @poll()
  switch i32 %n, label %nowhere [ i32 8, label %end  i32 9, label %end ]
nowhere:
  unreachable
end:
  ret void
}
!0 = !{!"branch_weights", i32 1, i32 2, i32 4}
!1 = !{!"branch_weights", i32 1, i32 2, i32 4, i32 8}

declare void @poll()

;>
;> define void @f(i32 %n) gc "coreclr" {
;> entry:
;>   %cond = icmp eq i32 %n, 2
;>   br i1 %cond, label %two, label %rest, !prof !2
;>
;> two:                                              ; preds = %entry
;>   switch i32 %n, label %end [
;>     i32 5, label %five
;>     i32 4, label %rest
;>   ], !prof !3
;>
;> five:                                             ; preds = %two
;>   br label %rest
;>
;> rest:                                             ; preds = %five, %two, %entry
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
;>   br label %end
;>
;> end:                                              ; preds = %rest, %two
;>   ret void
;> }
;>
;> declare void @poll()
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> !0 = !{!"branch_weights", i32 1, i32 2, i32 4}
;> !1 = !{!"branch_weights", i32 1, i32 2, i32 4, i32 8}
;> !2 = !{!"branch_weights", i32 4, i32 3}
;> !3 = !{!"branch_weights", i32 3, i32 8, i32 4}
