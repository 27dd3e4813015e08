; Pointer attributes need pointers.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  call void @poll(i32 nonnull %n)
;                             ^^
; | error[ill-formed]: `nonnull` does not apply to `i32`
  ret void
}

;> Attribute 'nonnull' applied to incompatible type!
;>   call void @poll(i32 nonnull %n)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
