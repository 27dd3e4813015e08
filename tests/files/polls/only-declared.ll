; A poll function without a body is called, and a strategy of one's own gets no polls.
; RUN: check --polls
; gc-strategy: own

declare void @gc.safepoint_poll()

define void @work() gc "statepoint-example" {
;                      ^^^^^^^^^^^^^^^^^^^^
; | note[odd-poll-function]: each poll stays a plain call, since `@gc.safepoint_poll` has no body
  ret void
}

define void @skipped() gc "own" {
;                         ^^^^^
; | note[not-polled]: `@skipped` gets no polls, since LLVM polls only the strategies `statepoint-example` and `coreclr`
  ret void
}
