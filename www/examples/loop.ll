; Each trip round the loop may move %array, so the header needs a new phi:
; the argument on the first trip, the relocated pointer on the others.

declare void @poll()

define i64 @sum(ptr addrspace(1) %array, i64 %count) gc "statepoint-example" {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi i64 [ 0, %entry ], [ %added, %loop ]
  %slot = getelementptr i64, ptr addrspace(1) %array, i64 %i
  %item = load i64, ptr addrspace(1) %slot
  %added = add i64 %total, %item
  call void @poll()
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, %count
  br i1 %more, label %loop, label %done

done:
  ret i64 %added
}
