; RUN: check
; RUN: rewrite
; Each of these is its own base here.
define void @f(ptr %list, <2 x i64> %words, { <2 x ptr addrspace(1)> } %box) gc "coreclr" {
  %slot = alloca i64, addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 can crash when it seeks the base of `%slot`, an `alloca` in a managed address space
  %next = va_arg ptr %list, ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 can crash when it seeks the base of `%next`, a `va_arg`
  %lanes = inttoptr <2 x i64> %words to <2 x ptr addrspace(1)>
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 can crash when it seeks the base of `%lanes`, a vector `inttoptr`
  %inner = extractvalue { <2 x ptr addrspace(1)> } %box, 0
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 can crash when it seeks the base of `%inner`, a vector taken out of an aggregate
;                                                  ^^^^
; | note[opt-asserts]: an LLVM built with assertions aborts on `%box`, an aggregate that holds a GC pointer
  call void @poll()
  call void (...) @use(ptr addrspace(1) %slot, ptr addrspace(1) %next, <2 x ptr addrspace(1)> %lanes, <2 x ptr addrspace(1)> %inner)
  ret void
}

declare void @poll()
declare void @use(...) "gc-leaf-function"

;>
;> define void @f(ptr %list, <2 x i64> %words, { <2 x ptr addrspace(1)> } %box) gc "coreclr" {
;>   %slot = alloca i64, align 8, addrspace(1)
;>   %next = va_arg ptr %list, ptr addrspace(1)
;>   %lanes = inttoptr <2 x i64> %words to <2 x ptr addrspace(1)>
;>   %inner = extractvalue { <2 x ptr addrspace(1)> } %box, 0
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %slot, ptr addrspace(1) %next, <2 x ptr addrspace(1)> %lanes, <2 x ptr addrspace(1)> %inner) ]
;>   %slot.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%slot, %slot)
;>   %next.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 1) ; (%next, %next)
;>   %lanes.relocated = call coldcc <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token %statepoint_token, i32 2, i32 2) ; (%lanes, %lanes)
;>   %inner.relocated = call coldcc <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token %statepoint_token, i32 3, i32 3) ; (%inner, %inner)
;>   call void (...) @use(ptr addrspace(1) %slot.relocated, ptr addrspace(1) %next.relocated, <2 x ptr addrspace(1)> %lanes.relocated, <2 x ptr addrspace(1)> %inner.relocated)
;>   ret void
;> }
;>
;> declare void @poll()
;>
;> declare void @use(...) #0
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #1
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token, i32 immarg, i32 immarg) #1
;>
;> attributes #0 = { "gc-leaf-function" }
;> attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
;> warning[opt-fails]: `opt` 22 can crash when it seeks the base of `%slot`, an `alloca` in a managed address space
;>  --> <stdin>:5:3
;>   |
;> 5 |   %slot = alloca i64, addrspace(1)
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: Pass the value through a function marked `"gc-leaf-function"`, and use its result in its place: `opt` takes that for a base, as this rewrite does the value itself.
;>
;> warning[opt-fails]: `opt` 22 can crash when it seeks the base of `%next`, a `va_arg`
;>  --> <stdin>:6:3
;>   |
;> 6 |   %next = va_arg ptr %list, ptr addrspace(1)
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: Pass the value through a function marked `"gc-leaf-function"`, and use its result in its place: `opt` takes that for a base, as this rewrite does the value itself.
;>
;> warning[opt-fails]: `opt` 22 can crash when it seeks the base of `%lanes`, a vector `inttoptr`
;>  --> <stdin>:7:3
;>   |
;> 7 |   %lanes = inttoptr <2 x i64> %words to <2 x ptr addrspace(1)>
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: Pass the value through a function marked `"gc-leaf-function"`, and use its result in its place: `opt` takes that for a base, as this rewrite does the value itself.
;>
;> warning[opt-fails]: `opt` 22 can crash when it seeks the base of `%inner`, a vector taken out of an aggregate
;>  --> <stdin>:8:3
;>   |
;> 8 |   %inner = extractvalue { <2 x ptr addrspace(1)> } %box, 0
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: Pass the value through a function marked `"gc-leaf-function"`, and use its result in its place: `opt` takes that for a base, as this rewrite does the value itself.
;>
;> note[opt-asserts]: an LLVM built with assertions aborts on `%box`, an aggregate that holds a GC pointer
;>  --> <stdin>:8:52
;>   |
;> 8 |   %inner = extractvalue { <2 x ptr addrspace(1)> } %box, 0
;>   |                                                    ^^^^
;>   |
;>   = help: It says "support for FCA unimplemented"; a release build goes on. This is known from LLVM's source, not from a run. Keep GC pointers out of struct and array values.
;>
;> exit status: 1
