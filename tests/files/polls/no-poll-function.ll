; Without a poll function `opt` crashes. The fix adds one, under names that are free.
; RUN: check --polls

declare i32 @gc_slow_path(i32)

define void @work() gc "statepoint-example" {
;                      ^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 crashes here: `@work` needs a poll, and the module has no function `@gc.safepoint_poll`
; | fix: Add a poll function
  ret void
}

define void @unmanaged() {
  ret void
}
