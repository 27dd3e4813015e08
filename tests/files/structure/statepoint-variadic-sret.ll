; A variadic callee takes no sret.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %out = alloca i64
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (ptr, ...)) @poll, i32 1, i32 0, ptr sret(i64) %out, i32 0, i32 0)
;                                                                                                                                                                        ^^^^
; | error[bad-statepoint]: a statepoint cannot pass `sret` to a variadic function
  ret void
}

;> Attribute 'sret' cannot be used for vararg call arguments!
;>   %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (ptr, ...)) @poll, i32 1, i32 0, ptr sret(i64) %out, i32 0, i32 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
