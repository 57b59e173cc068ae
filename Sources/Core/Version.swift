/// The release, and the version of the wire, which only ever gains members.
package enum Version {
  package static let release: String = "3.0.0"
  package static let wire: Int = 1
}
