; RUN: check
; No phi can merge the tokens of the two pads that the rewrite makes.
define void @f() gc "coreclr" personality ptr @personality {
  invoke void @poll() to label %next unwind label %pad
next:
  invoke void @poll() to label %done unwind label %pad
done:
  ret void
pad:
  %caught = landingpad token cleanup
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[cannot-rewrite]: 2 invokes share this `landingpad token`, so its value cannot be used
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here, and aborts
  resume token %caught
; ^^^^^^^^^^^^^^^^^^^^
; | warning[llc-fails]: `llc` 22 crashes on a `resume` of a `token`
}
declare void @poll()
declare i32 @personality(...)
