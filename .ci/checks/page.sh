# Each pasted file gives the verdict that its prefix names, pasted or dropped into the page.
node --test --test-reporter=spec .ci/checks/page.test.js
