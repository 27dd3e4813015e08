; RUN: check
; RUN: rewrite
; Neither can be wrapped, and neither needs to be.
define void @f() gc "coreclr" {
  call void asm sideeffect "pause", ""()
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here: it wraps inline assembly in a statepoint
; | fix: Mark the call as a leaf, promising that it never collects
  musttail call void @f()
; ^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here: a statepoint cannot be `musttail`
; | fix: Mark the call as a leaf, which is safe since this frame is gone by then
  ret void
}

;>
;> define void @f() gc "coreclr" {
;>   call void asm sideeffect "pause", ""()
;>   musttail call void @f()
;>   ret void
;> }
;> warning[opt-fails]: `opt` 22 writes invalid IR here: it wraps inline assembly in a statepoint
;>  --> <stdin>:5:3
;>   |
;> 5 |   call void asm sideeffect "pause", ""()
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: This rewrite leaves the call alone, since assembly cannot be a safepoint. Mark it `"gc-leaf-function"` and `opt` does the same.
;>   = fix: Mark the call as a leaf, promising that it never collects
;>
;> warning[opt-fails]: `opt` 22 writes invalid IR here: a statepoint cannot be `musttail`
;>  --> <stdin>:6:3
;>   |
;> 6 |   musttail call void @f()
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: This rewrite leaves the call alone, since the caller's frame is gone when it runs. Mark it `"gc-leaf-function"` and `opt` does the same.
;>   = fix: Mark the call as a leaf, which is safe since this frame is gone by then
;>
;> exit status: 1
