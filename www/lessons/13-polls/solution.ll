define i64 @sum(ptr addrspace(1) %row, i16 %last)
    gc "statepoint-example" {
entry:
  br label %loop

loop:
  %i = phi i16 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %new, %loop ]
  %at = getelementptr i64, ptr addrspace(1) %row,
                      i16 %i
  %item = load i64, ptr addrspace(1) %at
  %new = add i64 %sum, %item
  %next = add nsw i16 %i, 1
  %more = icmp sle i16 %next, %last
  br i1 %more, label %loop, label %done

done:
  ret i64 %new
}

define void @gc.safepoint_poll() {
  call void @collect_if_asked()
  ret void
}

declare void @collect_if_asked()
