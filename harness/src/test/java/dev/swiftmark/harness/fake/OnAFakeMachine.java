package dev.swiftmark.harness.fake;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a machine of its own. */
@SuppressWarnings("NullAway.Init")
public abstract class OnAFakeMachine {
  protected Path folder;
  protected FakeMachine machine;

  @BeforeEach
  void start(@TempDir Path temporary) throws IOException {
    // The real runner of linux-dynamic refuses to work on a Mac.
    assumeFalse(OS.MAC.isCurrentOs());
    folder = temporary.toRealPath();
    machine = new FakeMachine(folder);
  }

  @AfterEach
  void stop() {
    if (machine != null) machine.close();
  }
}
