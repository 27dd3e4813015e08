; RUN: check
; RUN: rewrite
; Each of these is refused, and the last function is still rewritten.
define void @variadic() gc "coreclr" {
  %count = call i32 (i8, ...) @format(i8 0)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[cannot-rewrite]: a statepoint cannot wrap a variadic function that returns a value
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here, and aborts
  ret void
}
define void @patched() gc "coreclr" {
  call void @poll() "statepoint-num-patch-bytes"="4000000000"
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[cannot-rewrite]: a statepoint cannot reserve 2^31 bytes or more for patching
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here, and aborts
  ret void
}
define void @wide_copy(ptr addrspace(1) %p) gc "coreclr" {
  call void @llvm.memmove.element.unordered.atomic.p1.p1.i64(ptr addrspace(1) align 64 %p, ptr addrspace(1) align 64 %p, i64 64, i32 64)
;                                                                                                                                    ^^
; | error[cannot-rewrite]: only the element sizes 1, 2, 4, 8 and 16 have a copy routine that can collect
;                                                                                                                                    ^^
; | warning[opt-miscompiles]: `opt` 22 silently calls the routine for another size
  ret void
}
define void @typed_pad(ptr addrspace(1) %p) gc "coreclr" personality ptr @pers {
  invoke void @take(ptr addrspace(1) %p) to label %done unwind label %pad
pad:
  %caught = landingpad i32 cleanup
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[cannot-rewrite]: this `landingpad` must have type `token`, because `%p` is relocated after it
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here, and aborts
  br label %done
done:
  ret void
}
define void @funclet() gc "coreclr" personality ptr @pers {
  invoke void @poll() to label %done unwind label %pad
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[cannot-rewrite]: a statepoint can unwind only to a `landingpad`, not to a funclet
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 crashes here
pad:
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind to caller
done:
  ret void
}
define void @fine() gc "coreclr" {
  call void @poll()
  ret void
}
declare i32 @format(i8, ...)
declare void @llvm.memmove.element.unordered.atomic.p1.p1.i64(ptr addrspace(1), ptr addrspace(1), i64, i32)

declare void @poll()
declare void @take(ptr addrspace(1))
declare i32 @pers(...)

;>
;> define void @variadic() gc "coreclr" {
;>   %count = call i32 (i8, ...) @format(i8 0)
;>   ret void
;> }
;>
;> define void @patched() gc "coreclr" {
;>   call void @poll() #0
;>   ret void
;> }
;>
;> define void @wide_copy(ptr addrspace(1) %p) gc "coreclr" {
;>   call void @llvm.memmove.element.unordered.atomic.p1.p1.i64(ptr addrspace(1) align 64 %p, ptr addrspace(1) align 64 %p, i64 64, i32 64)
;>   ret void
;> }
;>
;> define void @typed_pad(ptr addrspace(1) %p) gc "coreclr" personality ptr @pers {
;>   invoke void @take(ptr addrspace(1) %p)
;>           to label %done unwind label %pad
;>
;> pad:                                              ; preds = %0
;>   %caught = landingpad i32
;>           cleanup
;>   br label %done
;>
;> done:                                             ; preds = %pad, %0
;>   ret void
;> }
;>
;> define void @funclet() gc "coreclr" personality ptr @pers {
;>   invoke void @poll()
;>           to label %done unwind label %pad
;>
;> pad:                                              ; preds = %0
;>   %cleanup = cleanuppad within none []
;>   cleanupret from %cleanup unwind to caller
;>
;> done:                                             ; preds = %0
;>   ret void
;> }
;>
;> define void @fine() gc "coreclr" {
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
;>   ret void
;> }
;>
;> declare i32 @format(i8, ...)
;>
;> declare void @llvm.memmove.element.unordered.atomic.p1.p1.i64(ptr addrspace(1), ptr addrspace(1), i64, i32)
;>
;> declare void @poll()
;>
;> declare void @take(ptr addrspace(1))
;>
;> declare i32 @pers(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> attributes #0 = { "statepoint-num-patch-bytes"="4000000000" }
;> error[cannot-rewrite]: a statepoint cannot wrap a variadic function that returns a value
;>  --> <stdin>:5:3
;>   |
;> 5 |   %count = call i32 (i8, ...) @format(i8 0)
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: Call it through a function with fixed parameters. If the call cannot collect, mark it `"gc-leaf-function"`.
;>
;> warning[opt-fails]: `opt` 22 writes invalid IR here, and aborts
;>  --> <stdin>:5:3
;>   |
;> 5 |   %count = call i32 (i8, ...) @format(i8 0)
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: What mends the error here mends that too.
;>
;> error[cannot-rewrite]: a statepoint cannot reserve 2^31 bytes or more for patching
;>  --> <stdin>:9:3
;>   |
;> 9 |   call void @poll() "statepoint-num-patch-bytes"="4000000000"
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: Lower `"statepoint-num-patch-bytes"`.
;>
;> warning[opt-fails]: `opt` 22 writes invalid IR here, and aborts
;>  --> <stdin>:9:3
;>   |
;> 9 |   call void @poll() "statepoint-num-patch-bytes"="4000000000"
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: What mends the error here mends that too.
;>
;> error[cannot-rewrite]: only the element sizes 1, 2, 4, 8 and 16 have a copy routine that can collect
;>   --> <stdin>:13:134
;>    |
;> 13 | ...pace(1) align 64 %p, ptr addrspace(1) align 64 %p, i64 64, i32 64)
;>    |                                                                   ^^
;>    |
;>    = help: Copy smaller elements. If the call cannot collect, mark it `"gc-leaf-function"`.
;>
;> warning[opt-miscompiles]: `opt` 22 silently calls the routine for another size
;>   --> <stdin>:13:134
;>    |
;> 13 | ...pace(1) align 64 %p, ptr addrspace(1) align 64 %p, i64 64, i32 64)
;>    |                                                                   ^^
;>    |
;>    = help: What mends the error here mends that too.
;>
;> error[cannot-rewrite]: this `landingpad` must have type `token`, because `%p` is relocated after it
;>   --> <stdin>:19:3
;>    |
;> 17 |   invoke void @take(ptr addrspace(1) %p) to label %done unwind label %pad
;>    |   ----------------------------------------------------------------------- this invoke unwinds to it
;> 18 | pad:
;> 19 |   %caught = landingpad i32 cleanup
;>    |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>    |
;>    = help: Write `landingpad token`, and fetch the exception from the runtime. In place of `resume`, which `llc` cannot compile for a token, call the runtime to throw it again, and end with `unreachable`.
;>
;> warning[opt-fails]: `opt` 22 writes invalid IR here, and aborts
;>   --> <stdin>:19:3
;>    |
;> 19 |   %caught = landingpad i32 cleanup
;>    |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>    |
;>    = help: What mends the error here mends that too.
;>
;> error[cannot-rewrite]: a statepoint can unwind only to a `landingpad`, not to a funclet
;>   --> <stdin>:25:3
;>    |
;> 25 |   invoke void @poll() to label %done unwind label %pad
;>    |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;> 26 | pad:
;> 27 |   %cleanup = cleanuppad within none []
;>    |   ------------------------------------ it unwinds to this
;>    |
;>    = help: Use a personality that unwinds with `landingpad token`. If the call cannot collect, mark it `"gc-leaf-function"`.
;>
;> warning[opt-fails]: `opt` 22 crashes here
;>   --> <stdin>:25:3
;>    |
;> 25 |   invoke void @poll() to label %done unwind label %pad
;>    |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>    |
;>    = help: What mends the error here mends that too.
;>
;> exit status: 1
