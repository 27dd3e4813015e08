; A load needs a size.
; RUN: check
; RUN: opt -disable-output -passes=verify

%Hidden = type opaque

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %a = load { %Hidden }, ptr addrspace(1) %p
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: `{ %Hidden }` has no size
  ret void
}

;> loading unsized types is not allowed
;>   %a = load { %Hidden }, ptr addrspace(1) %p
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
