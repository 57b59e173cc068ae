// swift-tools-version: 6.3
import PackageDescription

let package: Package = Package(
  name: "Vigil",
  products: [
    .library(name: "Flow", targets: ["Flow"]),
    .library(name: "FlowTesting", targets: ["FlowTesting"]),
    .library(name: "Core", targets: ["Core"]),
    .library(name: "Client", targets: ["Client"]),
    .executable(name: "vigild", targets: ["vigild"]),
    .executable(name: "ctl", targets: ["ctl"]),
  ],
  targets: [
    .target(name: "Flow"),
    .target(name: "FlowTesting", dependencies: ["Flow"]),
    .target(name: "Core", dependencies: ["Flow"]),
    .target(name: "CLinux"),
    .target(name: "Posix", dependencies: ["Core", "CLinux"]),
    .target(name: "Client", dependencies: ["Core", "Posix"]),
    .systemLibrary(name: "CSystemd"),
    .systemLibrary(name: "CSQLite"),
    .target(name: "CCurl"),
    .target(name: "Daemon", dependencies: ["Core", "Flow", "Posix", "CSystemd", "CSQLite", "CCurl"]),
    .executableTarget(name: "vigild", dependencies: ["Daemon"]),
    // Loading shared libraries would take longer than all that ctl does.
    .executableTarget(
      name: "ctl", dependencies: ["Client"],
      linkerSettings: [.unsafeFlags(["-static-executable"], .when(configuration: .release))]),

    .executableTarget(name: "counter", dependencies: ["Flow"], path: "Examples/Counter"),
    .executableTarget(name: "jokes", dependencies: ["Flow"], path: "Examples/Jokes"),
    .executableTarget(name: "widget", dependencies: ["Client"], path: "Examples/Widget"),
    .executableTarget(name: "vigil-bench", dependencies: ["Harness"], path: "Benchmarks"),

    .target(name: "Harness", dependencies: ["Client"], path: "Tests/Harness"),
    .testTarget(name: "FlowTests", dependencies: ["FlowTesting", "Harness"]),
    .testTarget(name: "CoreTests", dependencies: ["Harness"]),
    .testTarget(name: "DaemonTests", dependencies: ["Daemon", "FlowTesting"]),
    .testTarget(name: "ExampleTests", dependencies: ["counter", "jokes", "widget", "FlowTesting", "Harness"]),
    .testTarget(name: "EndToEndTests", dependencies: ["Harness"]),
    .testTarget(name: "TortureTests", dependencies: ["Harness"]),
  ]
)
