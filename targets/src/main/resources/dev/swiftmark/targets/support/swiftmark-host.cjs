// Gives a Wasm module its host's imports, and runs the host when the module's main asks for it.
const host = require("./host.cjs");

module.exports = (instance) => ({
  ...host.imports,
  swiftmark: {
    run_host(address, room) {
      const { exports } = instance();
      function benchmark(name, body) {
        const buffer = new Uint8Array(exports.memory.buffer, address, room).fill(0);
        new TextEncoder().encodeInto(name, buffer.subarray(0, -1));
        if (!exports.swiftmark_enter()) return;
        for (let size; (size = exports.swiftmark_next_batch()) > 0; ) repeat(body, size);
      }
      if (typeof host.main !== "function")
        throw "The host has no main. Write: exports.main = ({ swift, benchmark }) => { … }";
      if (host.main({ swift: exports, benchmark }) instanceof Promise)
        throw "The host's main must not be async: the module ends when it returns.";
    },
  },
});

function repeat(body, times) {
  while (times-- > 0) body();
}
