import Harness

/// A user's package, in a sandbox, that depends on a tagged copy of this repository through git.
///
/// It sees only what is `public`, as a user does. Nothing is built until a test runs a script.
struct OutsidePackage {
  private static let buildSeconds: Int = 900

  private let sandbox: Sandbox

  /// - Parameter targets: The manifest's targets, in which `vigil("Flow")` names a product of ours.
  init(in sandbox: Sandbox, targets: [String]) throws {
    self.sandbox = sandbox
    try sandbox.shell(
      """
      mkdir vigil
      cp -r '\(Project.root)'/{Package.swift,Sources,Tests,Examples,Benchmarks} vigil
      cd vigil
      git init -q
      git add .
      git -c user.name=test -c user.email=test@example.org commit -qm test
      git tag 1.0.0
      """)
    try write(
      """
      // swift-tools-version: 6.3
      import PackageDescription

      func vigil(_ name: String) -> Target.Dependency { .product(name: name, package: "vigil") }

      let package = Package(
        name: "User",
        dependencies: [.package(url: "file://\(sandbox.root)/vigil", from: "1.0.0")],
        targets: [\(targets.joined(separator: ", "))])
      """, to: "Package.swift")
  }

  /// Writes a file at a path in the package.
  func write(_ text: String, to path: String) throws {
    try sandbox.write(text, to: "user/" + path)
  }

  /// Runs a shell script in the package's folder, and throws unless it succeeds.
  @discardableResult
  func run(_ script: String) throws -> Child {
    try sandbox.shell("cd user\n" + script, seconds: Self.buildSeconds)
  }
}
