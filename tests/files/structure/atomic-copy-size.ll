; The element size is a power of two.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  call void @llvm.memcpy.element.unordered.atomic.p1.p1.i32(ptr addrspace(1) align 4 %p, ptr addrspace(1) align 4 %p, i32 %n, i32 3)
;                                                                                                                                 ^
; | error[ill-formed]: the element size must be a power of two
  ret void
}

;> element size of the element-wise atomic memory intrinsic must be a power of 2
;>   call void @llvm.memcpy.element.unordered.atomic.p1.p1.i32(ptr addrspace(1) align 4 %p, ptr addrspace(1) align 4 %p, i32 %n, i32 3)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
