; A scalar stays a scalar.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token %tok, i32 0, i32 0)
;                                                                                             ^
; | error[bad-statepoint]: the relocate returns `<2 x ptr addrspace(1)>`, but `%p` is `ptr addrspace(1)`
  ret void
}

;> gc.relocate: vector relocates to vector and pointer to pointer
;>   %q = call <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token %tok, i32 0, i32 0) ; (%p, %p)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
