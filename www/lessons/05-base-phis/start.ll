declare void @do_work()

define i64 @pick(i1 %first,
                 ptr addrspace(1) %a,
                 ptr addrspace(1) %b)
    gc "statepoint-example" {
entry:
  br i1 %first, label %left, label %right
left:
  %in.a = getelementptr i8, ptr addrspace(1) %a, i64 8
  br label %join
right:
  %in.b = getelementptr i8, ptr addrspace(1) %b, i64 8
  br label %join
join:
  %field = phi ptr addrspace(1)
      [ %in.a, %left ], [ %in.b, %right ]
  call void @do_work()
  %value = load i64, ptr addrspace(1) %field
  ret i64 %value
}
