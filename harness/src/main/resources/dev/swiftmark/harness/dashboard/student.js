"use strict";
// Student's t distribution.

/** The t that is exceeded, to either side, with the chance alpha. */
function studentT(freedom, alpha) {
  const a = freedom / 2;
  const logBeta = logGamma(a) + logGamma(0.5) - logGamma(a + 0.5);
  // Bisection on log t. With alpha at 1% or less t is above 2, where the fraction converges quickly.
  let [low, high] = [Math.log(2), 60];
  while (high - low > 1e-13) {
    const middle = (low + high) / 2;
    const x = freedom / (freedom + Math.exp(2 * middle));
    const tails = Math.exp(a * Math.log(x) + 0.5 * Math.log1p(-x) - logBeta) / a * betaFraction(x, a, 0.5);
    if (tails > alpha) low = middle;
    else high = middle;
  }
  return Math.exp(low);
}

/** The continued fraction of the incomplete beta function, from its hundredth pair of terms back. */
function betaFraction(x, a, b) {
  let rest = 1;
  for (let m = 100; m >= 0; m--) {
    rest = 1 - (a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)) / rest;
    if (m > 0) rest = 1 + m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m)) / rest;
  }
  return 1 / rest;
}

/** Stirling's series, once x is large enough for it. */
function logGamma(x) {
  if (x < 20) return logGamma(x + 1) - Math.log(x);
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5);
}
