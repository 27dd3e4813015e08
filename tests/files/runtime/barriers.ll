; RUN: check
declare ptr addrspace(1) @new(i64 %references) allockind("alloc,zeroed") "gc-collects" "gc-allocates"="32" "gc-references"="0..8 * %references"
declare void @collect() "gc-collects"
declare ptr addrspace(1) @new_old() "gc-leaf-function" "gc-allocates"="8" "gc-pinned"
declare void @barrier(ptr addrspace(1) "gc-barrier") "gc-leaf-function"
declare void @modified(ptr addrspace(1) "gc-barrier"="field") "gc-leaf-function"

define void @right(ptr addrspace(1) %a, ptr addrspace(1) %v, i1 %c) gc "statepoint-example" {
  store ptr addrspace(1) %v, ptr addrspace(1) %a
  %second = getelementptr i8, ptr addrspace(1) %a, i64 8
  store ptr addrspace(1) %v, ptr addrspace(1) %second
  call void @helper(ptr addrspace(1) %a)
  %fresh = call ptr addrspace(1) @new(i64 1)
  store ptr addrspace(1) %v, ptr addrspace(1) %fresh
  store ptr addrspace(1) null, ptr addrspace(1) %a
  store ptr addrspace(1) %v, ptr addrspace(1) %second
  call void @modified(ptr addrspace(1) %second)
  br i1 %c, label %one, label %other
one:
  %x = call ptr addrspace(1) @new(i64 1)
  br label %join
other:
  %y = call ptr addrspace(1) @new(i64 2)
  br label %join
join:
  %either = phi ptr addrspace(1) [ %x, %one ], [ %y, %other ]
  store ptr addrspace(1) %v, ptr addrspace(1) %either
  ret void
}

define void @helper(ptr addrspace(1) %object) "gc-leaf-function" {
  call void @barrier(ptr addrspace(1) %object)
  ret void
}

define void @aged(ptr addrspace(1) %v) gc "statepoint-example" {
  %made = call ptr addrspace(1) @new(i64 1)
  call void @collect()
  store ptr addrspace(1) %v, ptr addrspace(1) %made
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[missing-barrier]: `%v` is stored in `%made`, and no write barrier runs before the function ends
  ret void
}

define void @old(ptr addrspace(1) %v) gc "statepoint-example" {
  %made = call ptr addrspace(1) @new_old()
  store ptr addrspace(1) %v, ptr addrspace(1) %made
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[missing-barrier]: `%v` is stored in `%made`, and no write barrier runs before the function ends
  ret void
}

define void @wrong_one(ptr addrspace(1) %a, ptr addrspace(1) %v) gc "statepoint-example" {
  %second = getelementptr i8, ptr addrspace(1) %a, i64 8
  store ptr addrspace(1) %v, ptr addrspace(1) %second
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[missing-barrier]: `%v` is stored in `%a`, and no write barrier runs before the call to `@collect`
  call void @barrier(ptr addrspace(1) %v)
  call void @modified(ptr addrspace(1) %a)
  call void @collect()
  call void @barrier(ptr addrspace(1) %a)
  ret void
}

define void @on_one_path(ptr addrspace(1) %a, ptr addrspace(1) %v, i1 %c) gc "statepoint-example" {
  store ptr addrspace(1) %v, ptr addrspace(1) %a
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[missing-barrier]: `%v` is stored in `%a`, and no write barrier runs before the function ends
  br i1 %c, label %mark, label %done
mark:
  call void @barrier(ptr addrspace(1) %a)
  br label %done
done:
  ret void
}

define void @filtered(ptr addrspace(1) %a, ptr addrspace(1) %v) gc "statepoint-example" {
  store ptr addrspace(1) %v, ptr addrspace(1) %a
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | unsure[missing-barrier]: `%v` is stored in `%a`, and the write barrier does not always run before the function ends
  %header = load i8, ptr addrspace(1) %v
  %is_young = icmp eq i8 %header, 0
  br i1 %is_young, label %mark, label %done
mark:
  call void @barrier(ptr addrspace(1) %a)
  br label %done
done:
  ret void
}

define void @copied(ptr addrspace(1) %to, ptr addrspace(1) %from) gc "statepoint-example" {
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) %to, ptr addrspace(1) %from, i64 16, i1 false)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | unsure[missing-barrier]: this may copy references into `%to`, and no write barrier runs before the function ends
  ret void
}
