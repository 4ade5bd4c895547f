const down = (depth) => (depth ? down(depth - 1) + 0 : 42);
console.log(down(200000));
