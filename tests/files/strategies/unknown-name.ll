; RUN: check
define void @f() gc "statepoint-exmaple" {
;                   ^^^^^^^^^^^^^^^^^^^^
; | error[unknown-strategy]: `@f` names the unknown GC strategy `statepoint-exmaple`
; | fix: Use `statepoint-example`
; | fix: Define the strategy `statepoint-exmaple`
  ret void
}
