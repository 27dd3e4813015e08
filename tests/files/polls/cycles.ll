; Every way round a cycle needs a safepoint or a poll, whatever LLVM takes for a loop.
; RUN: check --require-polls

declare void @stop()

define void @gc.safepoint_poll() {
  call void @stop()
  ret void
}

@wanted = external global i1
declare void @work()
declare void @leaf() "gc-leaf-function"

define void @calls_in_both_arms(i1 %c) gc "statepoint-example" {
entry:
  br label %loop
loop:
  br i1 %c, label %left, label %right
left:
  call void @work()
  br label %loop
right:
  call void @work()
  br label %loop
}

define void @calls_in_one_arm(i1 %c) gc "statepoint-example" {
entry:
  br label %loop
loop:
  br i1 %c, label %left, label %right
left:
  call void @work()
  br label %loop
right:
  call void @leaf()
  br label %loop
; ^^^^^^^^^^^^^^
; | warning[unpolled-cycle]: the cycle through `%loop` has no known bound, and can repeat without a safepoint
}

define void @polls_by_hand() gc "statepoint-example" {
entry:
  br label %loop
loop:
  %flag = load volatile i1, ptr @wanted
  br i1 %flag, label %slow, label %loop
slow:
  call void @stop()
  br label %loop
}

define void @calls_only_after_the_loop() gc "statepoint-example" {
entry:
  br label %loop
loop:
  %flag = load volatile i1, ptr @wanted
  br i1 %flag, label %exit, label %loop
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[unpolled-cycle]: the cycle through `%loop` has no known bound, and can repeat without a safepoint
exit:
  call void @work()
  ret void
}

define void @two_entries(i1 %c) gc "statepoint-example" {
entry:
  br i1 %c, label %ping, label %pong
ping:
  br label %pong
pong:
  br label %ping
; ^^^^^^^^^^^^^^
; | warning[unpolled-cycle]: the cycle through `%ping` has several entries, and can repeat without a safepoint
}

define void @unmanaged() {
entry:
  br label %loop
loop:
  br label %loop
}
