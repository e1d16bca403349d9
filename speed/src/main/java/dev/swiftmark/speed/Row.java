package dev.swiftmark.speed;

import java.util.List;

/** A line of the table: subject, swiftmark, baseline, ratio, aim, and whether it was met. */
interface Row {
  List<String> cells();
}
