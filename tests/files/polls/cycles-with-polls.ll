; The polls satisfy the judge, except in a cycle with several entries.
; RUN: check --polls --require-polls

declare i1 @is_wanted() "gc-leaf-function"
declare void @stop()

define void @gc.safepoint_poll() {
  %wanted = call i1 @is_wanted()
  br i1 %wanted, label %slow, label %done
slow:
  call void @stop()
  ret void
done:
  ret void
}

define void @nested(i1 %c) gc "statepoint-example" {
entry:
  br label %outer
outer:
  br label %inner
inner:
  br i1 %c, label %inner, label %outer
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
