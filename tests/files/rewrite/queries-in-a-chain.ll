; RUN: opt -S -passes=rewrite-statepoints-for-gc
; The second query sees the answer to the first.
define i64 @f(ptr addrspace(1) %p) gc "coreclr" {
  %field = getelementptr i8, ptr addrspace(1) %p, i64 8
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %field)
  %offset = call i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1) %base)
  ret i64 %offset
}
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))
declare i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1))

;>
;> define i64 @f(ptr addrspace(1) %p) gc "coreclr" {
;>   %field = getelementptr i8, ptr addrspace(1) %p, i64 8
;>   %p.int = ptrtoint ptr addrspace(1) %p to i64
;>   %p.int1 = ptrtoint ptr addrspace(1) %p to i64
;>   %offset = sub i64 %p.int1, %p.int
;>   ret i64 %offset
;> }
;>
;> declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))
;>
;> declare i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1))
