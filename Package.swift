// swift-tools-version: 6.3
import PackageDescription

// Indirect dependencies are named too: an incremental release build does not follow them.
let client: [Target.Dependency] = ["Flow", "Core", "Posix", "Client"]
let harness: [Target.Dependency] = client + ["Harness"]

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
    .target(name: "Posix", dependencies: ["Flow", "Core", "CLinux"]),
    .target(name: "Client", dependencies: ["Flow", "Core", "Posix"]),
    .systemLibrary(name: "CSystemd"),
    .systemLibrary(name: "CSQLite"),
    .target(name: "CCurl"),
    .target(
      name: "Daemon",
      dependencies: ["Core", "Flow", "Posix", "CLinux", "CSystemd", "CSQLite", "CCurl"]),
    .executableTarget(name: "vigild", dependencies: ["Daemon"]),
    // Loading shared libraries would take longer than all that ctl does.
    .executableTarget(
      name: "ctl", dependencies: client + ["CLinux"],
      linkerSettings: [.unsafeFlags(["-static-executable"], .when(configuration: .release))]),

    .executableTarget(name: "counter", dependencies: ["Flow"], path: "Examples/Counter"),
    .executableTarget(name: "jokes", dependencies: ["Flow"], path: "Examples/Jokes"),
    .executableTarget(name: "widget", dependencies: client, path: "Examples/Widget"),
    .executableTarget(name: "vigil-bench", dependencies: harness, path: "Benchmarks"),

    .target(name: "Harness", dependencies: client, path: "Tests/Harness"),
    .testTarget(name: "FlowTests", dependencies: ["Flow", "FlowTesting"]),
    .testTarget(name: "CoreTests", dependencies: harness),
    .testTarget(name: "DaemonTests", dependencies: ["Flow", "Core", "Daemon", "FlowTesting"]),
    .testTarget(
      name: "ExampleTests", dependencies: harness + ["counter", "jokes", "widget", "FlowTesting"]),
    .testTarget(name: "EndToEndTests", dependencies: harness),
    .testTarget(name: "TortureTests", dependencies: harness),
  ]
)
