/// Small XML documents, such as a WebDAV server's replies.
package enum XML {
  /// What is wrong with a document, in expat's words.
  package struct Fault: Error, CustomStringConvertible {
    package let description: String
  }

  package struct Element {
    /// In lower case, and without its namespace prefix.
    package let name: String
    package let text: String
  }

  /// The elements that have one of these names, in order.
  package static func elements(named names: Set<String>, in document: [UInt8]) throws -> [Element] {
    let collector = TextCollector(names: names)
    try XMLReader(handler: collector).read(document, isLast: true)
    return collector.elements
  }
}

private final class TextCollector: XMLHandler {
  private(set) var elements: [XML.Element] = []

  private let names: Set<String>
  /// The name and the text so far, while the parser is inside a wanted element.
  private var current: (name: String, text: [UInt8])?

  init(names: Set<String>) {
    self.names = names
  }

  func begin(element qualifiedName: UnsafePointer<CChar>, attributes: XMLReader.Attributes) {
    let name = String(cString: qualifiedName).split(separator: ":").last?.lowercased() ?? ""
    current = names.contains(name) ? (name, []) : nil
  }

  func add(text piece: UnsafeRawBufferPointer) {
    current?.text.append(contentsOf: piece)
  }

  func endElement() {
    guard let (name, text) = current.take() else { return }
    elements.append(XML.Element(name: name, text: String(decoding: text, as: UTF8.self)))
  }
}
