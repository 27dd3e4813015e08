; A statepoint may not promise to touch only its arguments.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) memory(argmem: readwrite)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[bad-statepoint]: a statepoint may move any object, so no attribute may limit the memory that it touches
  ret void
}

;> gc.statepoint must read and write all memory to preserve reordering restrictions required by safepoint semantics
;>   %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) #0
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
