class Swiftmark < Formula
  desc "Measures what Swift code costs, on every platform that Swift runs on"
  homepage "@REPOSITORY@"
  version "@VERSION@"
  license all_of: ["Apache-2.0", "GPL-2.0-only" => { with: "Classpath-exception-2.0" }]

  on_macos do
    on_arm do
      url "@RELEASES@/v@VERSION@/swiftmark-@VERSION@-macos-aarch64.tar.gz"
      sha256 "@macos-aarch64@"
    end
    on_intel do
      url "@RELEASES@/v@VERSION@/swiftmark-@VERSION@-macos-x86_64.tar.gz"
      sha256 "@macos-x86_64@"
    end
  end

  on_linux do
    on_arm do
      url "@RELEASES@/v@VERSION@/swiftmark-@VERSION@-linux-aarch64.tar.gz"
      sha256 "@linux-aarch64@"
    end
    on_intel do
      url "@RELEASES@/v@VERSION@/swiftmark-@VERSION@-linux-x86_64.tar.gz"
      sha256 "@linux-x86_64@"
    end
  end

  # Java's libraries find each other by @rpath, and rewriting their names would void their signatures.
  preserve_rpath

  def install
    libexec.install Dir["*"]
    bin.install_symlink libexec/"bin/swiftmark"
    man1.install_symlink libexec/"share/man/man1/swiftmark.1"
    bash_completion.install_symlink libexec/"share/bash-completion/completions/swiftmark"
  end

  test do
    assert_match version.to_s, shell_output("#{bin}/swiftmark --version")
    assert_match "arc/cycle", shell_output("#{bin}/swiftmark list")
  end
end
