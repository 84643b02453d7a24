var total = 1;
let s = "😀é"; let t = s
if (total == 2) { debugger; }
// eslint-disable-next-line no-undef
nope(t);
