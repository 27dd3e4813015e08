; RUN: check
; gc-strategy: confused statepoints=no rewrite=yes
;^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[bad-strategy]: only a strategy that uses statepoints can opt in to the rewrite
define void @f() {
  ret void
}
