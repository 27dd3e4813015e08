; Of the intrinsics that matter here, only a statepoint unwinds.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare i32 @personality(...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" personality ptr @personality {
entry:
  invoke void @llvm.assume(i1 %c) to label %ok unwind label %pad
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: `@llvm.assume` cannot unwind, so it must be a `call`
pad:
  %lp = landingpad token cleanup
  ret void
ok:
  ret void
}

;> Cannot invoke an intrinsic other than donothing, patchpoint, statepoint, coro_resume, coro_destroy, clang.arc.attachedcall or wasm.(re)throw
;>   invoke void @llvm.assume(i1 %c)
;>           to label %ok unwind label %pad
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
