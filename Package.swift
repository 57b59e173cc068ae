// swift-tools-version: 6.3
import PackageDescription
let package = Package(name: "Vigil", targets: [.target(name: "Flow"), .target(name: "FlowTesting", dependencies: ["Flow"]), .target(name: "Core", dependencies: ["Flow"]) ])
