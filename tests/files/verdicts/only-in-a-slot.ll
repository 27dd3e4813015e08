; The module's only GC pointer is a member of a stack slot, and is checked all the same.
; RUN: check

declare void @poll()
declare void @open(ptr)
declare void @close(ptr)

define void @use_a_cursor() gc "statepoint-example" {
  %cursor = alloca { ptr addrspace(1), i32 }
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: the stack slot `%cursor` holds a GC pointer during the call to `@poll`, but is not a root
  call void @open(ptr %cursor)
  call void @poll()
  call void @close(ptr %cursor)
  ret void
}
