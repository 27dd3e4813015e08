declare void @do_work()

define void @mark(ptr addrspace(1) %cube,
                  i64 %x, i64 %y, i64 %z)
    gc "statepoint-example" {
entry:
  %flag = getelementptr i8,
      ptr addrspace(1) %cube, i64 512

  %plane = getelementptr [8 x [8 x i8]],
      ptr addrspace(1) %cube, i64 %x
  %row = getelementptr [8 x i8],
      ptr addrspace(1) %plane, i64 %y
  %cell = getelementptr i8,
      ptr addrspace(1) %row, i64 %z

  call void @do_work()
  store i8 1, ptr addrspace(1) %flag
  store i8 7, ptr addrspace(1) %cell
  ret void
}
