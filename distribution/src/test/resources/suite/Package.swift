// swift-tools-version:5.9
import PackageDescription

let package = Package(
  name: "Kennel", products: [.library(name: "Kennel", targets: ["Kennel"])],
  targets: [.target(name: "Kennel")])
