// Each block mixes the same hundred numbers, with one call for each.
const count = 100;
const mix = (state, value) => (Math.imul(state, 31) + value) | 0;
const expected = [...Array(count).keys()].reduce(mix, 0);

function check(answer) {
  if (answer !== expected) throw new Error(`got ${answer}, not ${expected}`);
}

exports.imports = { host: { mix } };

exports.main = ({ swift, benchmark }) => {
  benchmark('within-swift', () => check(swift.mixAll(count)));
  benchmark('export', () => {
    let state = 0;
    for (let value = 0; value < count; value++) state = swift.mix(state, value);
    check(state);
  });
  benchmark('import', () => check(swift.mixAllInJavaScript(count)));
};
