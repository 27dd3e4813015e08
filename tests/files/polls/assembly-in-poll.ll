; A finding in a poll stands where the poll does, and its fix edits the poll function.
; RUN: check --polls

declare void @stop()

define void @gc.safepoint_poll() {
  call void asm sideeffect "nop", ""()
  call void @stop() [ "note"(i32 1) ]
  ret void
}

define void @work() gc "statepoint-example" {
  ret void
; ^^^^^^^^
; | warning[bundle-dropped]: the rewrite drops the `"note"` bundle when it wraps this call
; ^^^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here: it wraps inline assembly in a statepoint
; | fix: Mark the call as a leaf, promising that it never collects
}
