; RUN: check
; RUN: rewrite
target datalayout = "p1:16:16"
define i64 @f(ptr addrspace(1) %p, i16 %n) gc "coreclr" {
  %field = getelementptr i8, ptr addrspace(1) %p, i16 %n
  %offset = call i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1) %field)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here: the offset is as wide as a pointer, and this result is not
  ret i64 %offset
}
declare i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1))

;> target datalayout = "p1:16:16"
;>
;> define i64 @f(ptr addrspace(1) %p, i16 %n) gc "coreclr" {
;>   %field = getelementptr i8, ptr addrspace(1) %p, i16 %n
;>   %p.int = ptrtoint ptr addrspace(1) %p to i16
;>   %field.int = ptrtoint ptr addrspace(1) %field to i16
;>   %1 = sub i16 %field.int, %p.int
;>   %offset = sext i16 %1 to i64
;>   ret i64 %offset
;> }
;>
;> declare i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1))
;> warning[opt-fails]: `opt` 22 writes invalid IR here: the offset is as wide as a pointer, and this result is not
;>  --> <stdin>:6:3
;>   |
;> 6 |   %offset = call i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1) %field)
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: Call `gc.get.pointer.base` instead, and subtract the two addresses yourself.
;>
;> exit status: 1
