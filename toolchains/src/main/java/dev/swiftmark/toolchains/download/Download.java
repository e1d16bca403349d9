package dev.swiftmark.toolchains.download;

import java.net.URI;

/** A file to fetch, with the size and SHA-256 that a trusted index gives for it. */
public record Download(String name, URI address, long size, String sha256) {}
