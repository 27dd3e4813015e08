; RUN: check
; Each finding says why it has no fix.
define i8 @shared_pad(ptr addrspace(1) %p, i1 %c) gc "coreclr" personality ptr @work {
entry:
  %first = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @work, i32 0, i32 0, i32 0, i32 0) to label %next unwind label %pad
next:
  %second = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @work, i32 0, i32 0, i32 0, i32 0) to label %done unwind label %pad
done:
  ret i8 0
pad:
  %merged = phi ptr addrspace(1) [ %p, %entry ], [ null, %next ]
  %caught = landingpad { ptr, i32 } cleanup
  %value = load i8, ptr addrspace(1) %merged
;                                    ^^^^^^^
; | error[unrelocated-use]: `%merged` derives from `%p`, whose object the statepoint `%first` may have moved
  ret i8 %value
}

define i8 @pad_is_no_token(ptr addrspace(1) %p, i1 %c) gc "coreclr" personality ptr @work {
entry:
  %token = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @work, i32 0, i32 0, i32 0, i32 0) to label %done unwind label %pad
done:
  ret i8 0
pad:
  %caught = landingpad { ptr, i32 } cleanup
  %value = load i8, ptr addrspace(1) %p
;                                    ^^
; | error[unrelocated-use]: `%p` is used after the statepoint `%token`, which may have moved its object
  ret i8 %value
}

declare void @work()
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
