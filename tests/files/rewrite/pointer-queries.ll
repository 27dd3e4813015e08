; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Queries are answered in place, with a twin where one is needed.
@object = addrspace(1) global i64 0
define void @f(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "coreclr" {
  %field = getelementptr i8, ptr addrspace(1) %p, i64 8
  %either = select i1 %c, ptr addrspace(1) %field, ptr addrspace(1) %q
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %either)
  %offset = call i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1) %either)
  %address = call i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1) @object)
  call void (...) @use(ptr addrspace(1) %base, i64 %offset, i64 %address)
  ret void
}
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))
declare i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1))

declare void @use(...) "gc-leaf-function"

;>
;> @object = addrspace(1) global i64 0
;>
;> define void @f(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "coreclr" {
;>   %field = getelementptr i8, ptr addrspace(1) %p, i64 8
;>   %either.base = select i1 %c, ptr addrspace(1) %p, ptr addrspace(1) %q, !is_base_value !0
;>   %either = select i1 %c, ptr addrspace(1) %field, ptr addrspace(1) %q
;>   %either.base.int = ptrtoint ptr addrspace(1) %either.base to i64
;>   %either.int = ptrtoint ptr addrspace(1) %either to i64
;>   %offset = sub i64 %either.int, %either.base.int
;>   call void (...) @use(ptr addrspace(1) %either.base, i64 %offset, i64 ptrtoint (ptr addrspace(1) @object to i64))
;>   ret void
;> }
;>
;> declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))
;>
;> declare i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1))
;>
;> declare void @use(...) #0
;>
;> attributes #0 = { "gc-leaf-function" }
;>
;> !0 = !{}
