; What LLVM's rules print, in their order: blocks in reverse postorder, then operands.
; RUN: opt -disable-output -passes=verify<safepoint-ir> -safepoint-ir-verifier-print-only

declare void @poll()

define void @order(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "statepoint-example" {
entry:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br i1 %c, label %a, label %b
a:
  store ptr addrspace(1) %q, ptr addrspace(1) %p
  ret void
b:
  store ptr addrspace(1) %p, ptr addrspace(1) %p
  ret void
}

define void @compares(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr %m) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %new = load ptr addrspace(1), ptr %m
  %both_stale = icmp eq ptr addrspace(1) %p, %q
  %null = icmp eq ptr addrspace(1) %p, null
  %mixed = icmp eq ptr addrspace(1) %new, %p
  %constant = icmp eq ptr addrspace(1) %p, inttoptr (i64 8 to ptr addrspace(1))
  ret void
}

define void @poison_in_loop(ptr addrspace(1) %p, ptr addrspace(1) %end) gc "statepoint-example" {
entry:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br label %loop
loop:
  %at = phi ptr addrspace(1) [ %p, %entry ], [ %next, %loop ]
  %next = getelementptr i8, ptr addrspace(1) %at, i64 4
  %more = icmp ult ptr addrspace(1) %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

define ptr addrspace(1) @dead_edge(ptr addrspace(1) %p) gc "statepoint-example" {
entry:
  br i1 true, label %join, label %slow
slow:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br label %join
join:
  ret ptr addrspace(1) %p
}

define ptr addrspace(1) @dead_loop(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  br i1 true, label %join, label %slow
slow:
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  br i1 %c, label %slow, label %join
join:
  ret ptr addrspace(1) %p
}

define ptr addrspace(1) @from_integer(i64 %n) gc "statepoint-example" {
  %p = inttoptr i64 %n to ptr addrspace(1)
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  ret ptr addrspace(1) %p
}

;> Verifying gc pointers in function: order
;> Illegal use of unrelocated value found!
;> Def: ptr addrspace(1) %p
;> Use:   store ptr addrspace(1) %p, ptr addrspace(1) %p, align 8
;> Illegal use of unrelocated value found!
;> Def: ptr addrspace(1) %p
;> Use:   store ptr addrspace(1) %p, ptr addrspace(1) %p, align 8
;> Illegal use of unrelocated value found!
;> Def: ptr addrspace(1) %q
;> Use:   store ptr addrspace(1) %q, ptr addrspace(1) %p, align 8
;> Illegal use of unrelocated value found!
;> Def: ptr addrspace(1) %p
;> Use:   store ptr addrspace(1) %q, ptr addrspace(1) %p, align 8
;> Verifying gc pointers in function: compares
;> Illegal use of unrelocated value found!
;> Def: ptr addrspace(1) %p
;> Use:   %mixed = icmp eq ptr addrspace(1) %new, %p
;> Illegal use of unrelocated value found!
;> Def: ptr addrspace(1) %p
;> Use:   %constant = icmp eq ptr addrspace(1) %p, inttoptr (i64 8 to ptr addrspace(1))
;> Verifying gc pointers in function: poison_in_loop
;> Illegal use of unrelocated value found!
;> Def:   %next = getelementptr i8, ptr addrspace(1) %at, i64 4
;> Use:   %more = icmp ult ptr addrspace(1) %next, %end
;> Illegal use of unrelocated value found!
;> Def: ptr addrspace(1) %end
;> Use:   %more = icmp ult ptr addrspace(1) %next, %end
;> Verifying gc pointers in function: dead_edge
;> No illegal uses found by SafepointIRVerifier in: dead_edge
;> Verifying gc pointers in function: dead_loop
;> Illegal use of unrelocated value found!
;> Def: ptr addrspace(1) %p
;> Use:   ret ptr addrspace(1) %p
;> Verifying gc pointers in function: from_integer
;> No illegal uses found by SafepointIRVerifier in: from_integer
