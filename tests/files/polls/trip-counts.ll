; A loop that provably repeats fewer than 2^32 times passes, and a long one gets a note.
; RUN: check --require-polls

declare void @stop()

define void @gc.safepoint_poll() {
  call void @stop()
  ret void
}

define void @i32_below(i32 %n, i64 %wide) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | note[long-counted-loop]: the cycle through `%loop` is counted, but may run 2,147,483,647 trips without a safepoint
exit:
  ret void
}

define void @i32_up_to(i32 %n, i64 %wide) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp sle i32 %next, %n
  br i1 %more, label %loop, label %exit
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[unpolled-cycle]: the cycle through `%loop` has no known bound, and can repeat without a safepoint
exit:
  ret void
}

define void @i32_up_to_without_wrap(i32 %n, i64 %wide) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  %more = icmp sle i32 %next, %n
  br i1 %more, label %loop, label %exit
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | note[long-counted-loop]: the cycle through `%loop` is counted, but may run 2,147,483,647 trips without a safepoint
exit:
  ret void
}

define void @i32_by_two(i32 %n, i64 %wide) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[unpolled-cycle]: the cycle through `%loop` has no known bound, and can repeat without a safepoint
exit:
  ret void
}

define void @i32_down(i32 %n, i64 %wide) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %loop ]
  %next = add i32 %i, -1
  %more = icmp sgt i32 %next, 0
  br i1 %more, label %loop, label %exit
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | note[long-counted-loop]: the cycle through `%loop` is counted, but may run 2,147,483,648 trips without a safepoint
exit:
  ret void
}

define void @i64_below_argument(i32 %n, i64 %wide) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, %wide
  br i1 %more, label %loop, label %exit
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[unpolled-cycle]: the cycle through `%loop` can repeat 9,223,372,036,854,775,806 times without a safepoint
exit:
  ret void
}

define void @i64_below_widened(i32 %n, i64 %wide) gc "statepoint-example" {
entry:
  %limit = zext i32 %n to i64
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %limit
  br i1 %more, label %loop, label %exit
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | note[long-counted-loop]: the cycle through `%loop` is counted, but may run 4,294,967,295 trips without a safepoint
exit:
  ret void
}

define void @i64_below_masked(i32 %n, i64 %wide) gc "statepoint-example" {
entry:
  %limit = and i64 %wide, 255
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %limit
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @i64_until_widened(i32 %n, i64 %wide) gc "statepoint-example" {
entry:
  %limit = zext i32 %n to i64
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %limit
  br i1 %more, label %loop, label %exit
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[unpolled-cycle]: the cycle through `%loop` can repeat 18,446,744,073,709,551,615 times without a safepoint
exit:
  ret void
}

define void @i64_ten_more(i32 %n, i64 %wide) gc "statepoint-example" {
entry:
  %limit = add i64 %wide, 10
  br label %loop
loop:
  %i = phi i64 [ %wide, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %limit
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @longest_counted(i32 %n, i64 %wide) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 4294967296
  br i1 %more, label %loop, label %exit
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | note[long-counted-loop]: the cycle through `%loop` is counted, but may run 4,294,967,296 trips without a safepoint
exit:
  ret void
}

define void @one_too_long(i32 %n, i64 %wide) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 4294967297
  br i1 %more, label %loop, label %exit
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[unpolled-cycle]: the cycle through `%loop` can repeat 4,294,967,296 times without a safepoint
exit:
  ret void
}

define void @doubling(i32 %n, i64 %wide) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %loop ]
  %next = mul i64 %i, 2
  %more = icmp slt i64 %next, 1000
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @halving(i32 %n, i64 %wide) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %i = phi i64 [ %wide, %entry ], [ %next, %loop ]
  %next = lshr i64 %i, 1
  %more = icmp ne i64 %next, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @guarded(i32 %n) gc "statepoint-example" {
entry:
  %limit = zext i32 %n to i64
  %any = icmp ne i32 %n, 0
  br i1 %any, label %loop, label %exit
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %limit
  br i1 %done, label %exit, label %loop
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | note[long-counted-loop]: the cycle through `%loop` is counted, but may run 4,294,967,295 trips without a safepoint
exit:
  ret void
}

define void @triangle() gc "statepoint-example" {
entry:
  br label %rows
rows:
  %row = phi i64 [ 0, %entry ], [ %next_row, %row_done ]
  br label %columns
columns:
  %column = phi i64 [ 0, %rows ], [ %next_column, %columns ]
  %next_column = add i64 %column, 1
  %more_columns = icmp slt i64 %next_column, %row
  br i1 %more_columns, label %columns, label %row_done
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | note[long-counted-loop]: the cycle through `%columns` is counted, but, with the loops around it, may run 9,999,900,000 trips without a safepoint
row_done:
  %next_row = add i64 %row, 1
  %more_rows = icmp slt i64 %next_row, 100000
  br i1 %more_rows, label %rows, label %exit
exit:
  ret void
}
