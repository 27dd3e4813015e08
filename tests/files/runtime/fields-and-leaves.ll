; RUN: check
declare ptr addrspace(1) @new(i64 %references) allockind("alloc,zeroed") "gc-collects" "gc-allocates"="32" "gc-references"="0..8 * %references"
declare void @collect() "gc-collects"

define ptr addrspace(1) @make() gc "statepoint-example" {
  %node = call ptr addrspace(1) @new(i64 1)
  %second = getelementptr i8, ptr addrspace(1) %node, i64 8
  store ptr addrspace(1) null, ptr addrspace(1) %second
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[unscanned-field]: offset 8 of `%node` is set up as a reference, but the collector does not scan it
  ret ptr addrspace(1) %node
}

define void @set_second(ptr addrspace(1) %node, ptr addrspace(1) %v) gc "statepoint-example" {
  %second = getelementptr i8, ptr addrspace(1) %node, i64 8
  store ptr addrspace(1) %v, ptr addrspace(1) %second
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[unscanned-field]: `%v` is stored at offset 8 of `%node`, which the collector does not scan
  ret void
}

define void @use(ptr addrspace(1) %v) gc "statepoint-example" {
  %node = call ptr addrspace(1) @make()
  call void @set_second(ptr addrspace(1) %node, ptr addrspace(1) %v)
  %inside = getelementptr i8, ptr addrspace(1) %v, i64 8
  store ptr addrspace(1) %inside, ptr addrspace(1) %node
;                        ^^^^^^^
; | warning[interior-escape]: `%inside` points inside `%v` and is stored, but the collector knows only the starts of objects
  ret void
}

define void @quiet() {
  ret void
}

define void @loud() gc "statepoint-example" {
  call void @collect()
  ret void
}

define ptr addrspace(1) @indirect(ptr addrspace(1) %v, i1 %c) gc "statepoint-example" {
  %all = select i1 %c, ptr @loud, ptr @collect
  call void %all() "gc-leaf-function"
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[leaf-reaches-safepoint]: the call to `%all` is marked as a leaf, but it may call `@loud`, which reaches `@collect`, which collects, and `%v` is not relocated
  %some = select i1 %c, ptr @loud, ptr @quiet
  call void %some() "gc-leaf-function"
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | unsure[leaf-reaches-safepoint]: the call to `%some` is marked as a leaf, but it may call `@loud`, which reaches `@collect`, which collects, so it may collect, and `%v` is not relocated
  ret ptr addrspace(1) %v
}
