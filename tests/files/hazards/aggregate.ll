; The rewrite does not relocate the pointers inside structs and arrays.
; RUN: check

declare void @poll()
declare i32 @personality(...)
declare { ptr addrspace(1), i1 } @lookup()
declare void @take({ ptr addrspace(1), i1 })

define ptr addrspace(1) @nested({ i8, [2 x { ptr addrspace(1) }] } %s) gc "statepoint-example" {
  call void @poll()
  %p = extractvalue { i8, [2 x { ptr addrspace(1) }] } %s, 1, 1, 0
;                                                      ^^
; | warning[pointer-in-aggregate]: the GC pointer inside `%s` is not relocated at the call to `@poll`
  ret ptr addrspace(1) %p
}

define void @call_result() gc "statepoint-example" {
  %r = call { ptr addrspace(1), i1 } @lookup()
  call void @poll()
  call void @take({ ptr addrspace(1), i1 } %r)
;                                          ^^
; | warning[pointer-in-aggregate]: the GC pointer inside `%r` is not relocated at the call to `@poll`
  ret void
}

define ptr addrspace(1) @exchanged(ptr %m, ptr addrspace(1) %p) gc "statepoint-example" personality ptr @personality {
entry:
  %r = cmpxchg ptr %m, ptr addrspace(1) null, ptr addrspace(1) %p acquire acquire
  invoke void @poll() to label %ok unwind label %pad
ok:
  %old = extractvalue { ptr addrspace(1), i1 } %r, 0
;                                              ^^
; | warning[pointer-in-aggregate]: the GC pointer inside `%r` is not relocated at the call to `@poll`
  ret ptr addrspace(1) %old
pad:
  %lp = landingpad token cleanup
  ret ptr addrspace(1) null
}

define [1 x <2 x ptr addrspace(1)>] @round_a_loop([1 x <2 x ptr addrspace(1)>] %a, i1 %c) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %m = phi [1 x <2 x ptr addrspace(1)>] [ %a, %entry ], [ %m, %loop ]
  call void @poll()
  br i1 %c, label %loop, label %done
done:
  ret [1 x <2 x ptr addrspace(1)>] %m
;                                  ^^
; | warning[pointer-in-aggregate]: the GC pointer inside `%m` is not relocated at the call to `@poll`
}

define ptr addrspace(1) @taken_apart() gc "statepoint-example" {
  %r = call { ptr addrspace(1), i1 } @lookup()
  %p = extractvalue { ptr addrspace(1), i1 } %r, 0
;                                            ^^
; | note[opt-asserts]: an LLVM built with assertions aborts on `%r`, an aggregate that holds a GC pointer
  call void @poll()
  ret ptr addrspace(1) %p
}

define void @passed_on() gc "statepoint-example" {
  %r = call { ptr addrspace(1), i1 } @lookup()
  call void @take({ ptr addrspace(1), i1 } %r)
;                                          ^^
; | note[opt-asserts]: an LLVM built with assertions aborts on `%r`, an aggregate that holds a GC pointer
  ret void
}

define { ptr addrspace(1), i1 } @filled_afterwards(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
  %half = insertvalue { ptr addrspace(1), i1 } poison, i1 %c, 1
;                                              ^^^^^^
; | note[opt-asserts]: an LLVM built with assertions aborts on `poison`, an aggregate that holds a GC pointer
  call void @poll()
  %whole = insertvalue { ptr addrspace(1), i1 } %half, ptr addrspace(1) %p, 0
;                                               ^^^^^
; | note[llvm-false-alarm]: LLVM's safepoint verifier rejects this use of `%half`, but it is safe: it points at nothing that can move
  ret { ptr addrspace(1), i1 } %whole
}
