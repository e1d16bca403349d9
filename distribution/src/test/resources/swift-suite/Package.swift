// swift-tools-version:5.9
import PackageDescription

// A tiny suite in the format of Swift's own. SwiftPM is never asked about it.
let package = Package(name: "tiny", swiftLanguageVersions: [.v4])
