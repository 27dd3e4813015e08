; RUN: check
; RUN: opt -disable-output -passes=rewrite-statepoints-for-gc
; Only the check of the output notices that the marker would get a relocated slot.
define void @f() gc "coreclr" {
  %slot = alloca i8, addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 can crash when it seeks the base of `%slot`, an `alloca` in a managed address space
  call void @poll()
  call void @llvm.lifetime.end.p1(ptr addrspace(1) %slot)
;                                                  ^^^^^
; | error[cannot-rewrite]: rewriting this would give invalid IR: a lifetime marker takes the `alloca` itself, not `%slot.relocated`
;                                                  ^^^^^
; | warning[opt-fails]: `opt` 22 takes the same steps, so it is likely to abort here
  ret void
}
declare void @poll()

;> warning[opt-fails]: `opt` 22 can crash when it seeks the base of `%slot`, an `alloca` in a managed address space
;>  --> <stdin>:5:3
;>   |
;> 5 |   %slot = alloca i8, addrspace(1)
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: Pass the value through a function marked `"gc-leaf-function"`, and use its result in its place: `opt` takes that for a base, as this rewrite does the value itself.
;>
;> error[cannot-rewrite]: rewriting this would give invalid IR: a lifetime marker takes the `alloca` itself, not `%slot.relocated`
;>  --> <stdin>:7:52
;>   |
;> 7 |   call void @llvm.lifetime.end.p1(ptr addrspace(1) %slot)
;>   |                                                    ^^^^^
;>   |
;>   = help: LLVM's verifier would say: llvm.lifetime.start/end can only be used on alloca or poison
;>
;> warning[opt-fails]: `opt` 22 takes the same steps, so it is likely to abort here
;>  --> <stdin>:7:52
;>   |
;> 7 |   call void @llvm.lifetime.end.p1(ptr addrspace(1) %slot)
;>   |                                                    ^^^^^
;>
;> exit status: 1
