declare void @do_work()

define i64 @pick(i1 %first,
                 ptr addrspace(1) %a,
                 ptr addrspace(1) %b)
    gc "statepoint-example" {
entry:
  br i1 %first, label %left, label %right
left:
  br label %join
right:
  br label %join
join:
  %obj = phi ptr addrspace(1)
      [ %a, %left ], [ %b, %right ]
  %field = getelementptr i8,
      ptr addrspace(1) %obj, i64 8
  call void @do_work()
  %value = load i64, ptr addrspace(1) %field
  ret i64 %value
}
