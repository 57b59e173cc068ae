// swift-tools-version: 6.3
import PackageDescription

// Indirect dependencies are named too: an incremental release build does not follow them.
let core: [Target.Dependency] = ["Basics", "Flow", "Engine", "Core"]
let host: [Target.Dependency] = core + ["Posix", "Host"]
let client: [Target.Dependency] = host + ["Client"]
let daemon: [Target.Dependency] = host + ["Formats", "Storage", "Reactor", "Daemon"]
let harness: [Target.Dependency] = client + ["Harness"]

// Loading shared libraries would take longer than all that ctl does. But not every system has the
// static archives, and the Makefile then sets this variable.
let staticLinking: [LinkerSetting] =
  Context.environment["VIGIL_SHARED_LIBRARIES"] == nil
  ? [.unsafeFlags(["-static-executable"], .when(configuration: .release))] : []

let package: Package = Package(
  name: "Vigil",
  products: [
    .library(name: "Flow", targets: ["Flow"]),
    .library(name: "FlowTesting", targets: ["FlowTesting"]),
    .library(name: "Core", targets: ["Core"]),
    .library(name: "Client", targets: ["Client"]),
    .executable(name: "vigild", targets: ["vigild"]),
    .executable(name: "ctl", targets: ["ctl"]),
    .executable(name: "vigil-app", targets: ["vigil-app"]),
    .executable(name: "vigil-tray", targets: ["vigil-tray"]),
  ],
  targets: [
    // The functional core
    .target(name: "Flow"),
    .target(name: "FlowTesting", dependencies: ["Flow"]),
    .target(name: "Basics", dependencies: ["CLinux"]),
    .target(name: "Engine", dependencies: ["Basics"]),
    .target(name: "Core", dependencies: ["Basics", "Flow", "Engine"]),
    .target(name: "Formats", dependencies: core + ["CExpat"]),

    // C libraries
    .target(name: "CLinux"),
    .target(name: "CCrypto"),
    .target(name: "CCurl"),
    .systemLibrary(name: "CExpat"),
    .systemLibrary(name: "CMicrohttpd"),
    .systemLibrary(name: "CQRCodeGen"),
    .systemLibrary(name: "CSodium"),
    .systemLibrary(name: "CSQLite"),
    .systemLibrary(name: "CSystemd"),
    .systemLibrary(name: "CUtf8proc"),
    .systemLibrary(name: "CZlib"),

    // The imperative shell
    .target(name: "Posix", dependencies: ["Basics", "CLinux"]),
    .target(name: "Host", dependencies: core + ["Posix"]),
    .target(name: "Client", dependencies: host),
    .target(name: "Reactor", dependencies: ["Basics", "Posix", "CSystemd"]),
    .target(name: "Storage", dependencies: host + ["CSQLite"]),
    .target(
      name: "Daemon",
      dependencies: host + [
        "Formats", "Storage", "Reactor", "CCrypto", "CCurl", "CSodium", "CZlib",
      ]),
    .executableTarget(name: "vigild", dependencies: daemon),
    .executableTarget(
      name: "ctl", dependencies: client + ["Formats", "CQRCodeGen", "CUtf8proc"],
      linkerSettings: staticLinking),
    .executableTarget(name: "vigil-app", dependencies: client + ["CMicrohttpd"]),
    .executableTarget(name: "vigil-tray", dependencies: client + ["Reactor"]),

    // Examples and benchmarks
    .executableTarget(name: "counter", dependencies: ["Flow"], path: "Examples/Counter"),
    .executableTarget(name: "jokes", dependencies: ["Flow"], path: "Examples/Jokes"),
    .executableTarget(name: "widget", dependencies: client, path: "Examples/Widget"),
    .executableTarget(name: "vigil-bench", dependencies: harness, path: "Benchmarks"),

    // Tests
    .target(name: "Harness", dependencies: client, path: "Tests/Harness"),
    .testTarget(name: "FlowTests", dependencies: ["Flow", "FlowTesting"]),
    .testTarget(name: "BasicsTests", dependencies: ["Basics"]),
    .testTarget(name: "CoreTests", dependencies: harness + ["Formats"]),
    .testTarget(name: "StorageTests", dependencies: harness + ["Storage"]),
    .testTarget(name: "DaemonTests", dependencies: daemon + ["Client", "Harness", "FlowTesting"]),
    .testTarget(
      name: "ExampleTests", dependencies: harness + ["counter", "jokes", "widget", "FlowTesting"]),
    .testTarget(name: "EndToEndTests", dependencies: harness),
    .testTarget(name: "TortureTests", dependencies: harness),
  ]
)
