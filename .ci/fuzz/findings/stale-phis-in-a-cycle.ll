; Tracing where a stale pointer came from went round these phis for ever.
define void @f(ptr addrspace(1) %object, i1 %again) gc "statepoint-example" {
entry:
  br label %loop

loop:
  %first = phi ptr addrspace(1) [ %second, %latch ], [ %object, %entry ]
  br i1 %again, label %latch, label %fresh

fresh:
  %made = call ptr addrspace(1) @make() "gc-leaf-function"
  br label %latch

latch:
  %second = phi ptr addrspace(1) [ %made, %fresh ], [ %first, %loop ]
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %second) ]
  br label %loop
}
