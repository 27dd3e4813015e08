; A pointer into the middle of an object must move with that object, its base.

declare void @do_work()

; Cheap to compute, so it is computed again from the relocated base.
define i64 @field(ptr addrspace(1) %obj) gc "statepoint-example" {
entry:
  %field = getelementptr i8, ptr addrspace(1) %obj, i64 16
  call void @do_work()
  %value = load i64, ptr addrspace(1) %field
  ret i64 %value
}

; Too costly to compute again, so it is relocated along with its base.
define i64 @cell(ptr addrspace(1) %cube, i64 %i, i64 %j, i64 %k) gc "statepoint-example" {
entry:
  %plane = getelementptr [16 x i64], ptr addrspace(1) %cube, i64 %i
  %row = getelementptr [4 x i64], ptr addrspace(1) %plane, i64 %j
  %cell = getelementptr i64, ptr addrspace(1) %row, i64 %k
  call void @do_work()
  %value = load i64, ptr addrspace(1) %cell
  ret i64 %value
}
