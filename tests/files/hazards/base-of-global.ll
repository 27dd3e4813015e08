; The pointer queries give wrong answers about globals.
; RUN: check

@table = addrspace(1) global [4 x i64] zeroinitializer

define i64 @offset(i64 %i) gc "statepoint-example" {
  %d = getelementptr i64, ptr addrspace(1) @table, i64 %i
  %o = call i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1) %d)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[base-of-global]: the rewrite answers the whole address here, but the true base is `@table` itself
  ret i64 %o
}

define ptr addrspace(1) @on_one_path(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
  %m = select i1 %c, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @table, i64 8), ptr addrspace(1) %p
  %b = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %m)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[base-of-global]: the rewrite answers null here, but the true base is `@table` itself
  ret ptr addrspace(1) %b
}

define ptr addrspace(1) @of_null(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
  %m = select i1 %c, ptr addrspace(1) null, ptr addrspace(1) %p
  %b = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %m)
  ret ptr addrspace(1) %b
}
