package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;

/**
 * What one line of a chart shows. Lanes have the same names for their series, and a line has one
 * unit.
 *
 * @param key as {@link Series#key()} gives it, under the benchmark's present name
 */
record LaneSeries(String lane, Series key, Unit unit) {}
