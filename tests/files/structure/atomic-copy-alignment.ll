; Elements are aligned.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  call void @llvm.memcpy.element.unordered.atomic.p1.p1.i32(ptr addrspace(1) align 4 %p, ptr addrspace(1) align 2 %p, i32 %n, i32 4)
;                                                                                                                 ^^
; | error[ill-formed]: the source needs `align 4` or more, the size of an element
  ret void
}

;> incorrect alignment of the source argument
;>   call void @llvm.memcpy.element.unordered.atomic.p1.p1.i32(ptr addrspace(1) align 4 %p, ptr addrspace(1) align 2 %p, i32 %n, i32 4)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
