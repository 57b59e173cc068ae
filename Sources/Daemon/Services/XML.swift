internal import CExpat

/// Reads XML with expat, which fetches no external entity and bounds the expansion of the others.
enum XML {
  /// What is wrong with a document, in expat's words.
  struct Fault: Error, CustomStringConvertible {
    let description: String
  }

  struct Element {
    /// In lower case, and without its namespace prefix.
    let name: String
    let text: String
  }

  /// The elements that have one of these names, in order.
  static func elements(named names: Set<String>, in document: [UInt8]) throws -> [Element] {
    guard let parser = XML_ParserCreate(nil) else { throw Fault(description: "out of memory") }
    defer { XML_ParserFree(parser) }
    let collector = TextCollector(names: names)
    XML_SetUserData(parser, Unmanaged.passUnretained(collector).toOpaque())
    XML_SetStartElementHandler(parser) { context, name, _ in
      TextCollector.from(context)?.begin(element: name)
    }
    XML_SetCharacterDataHandler(parser) { context, text, count in
      TextCollector.from(context)?.add(UnsafeRawBufferPointer(start: text, count: Int(count)))
    }
    XML_SetEndElementHandler(parser) { context, _ in
      TextCollector.from(context)?.endElement()
    }

    let status = document.withUnsafeBytes { bytes in
      let text = bytes.assumingMemoryBound(to: CChar.self)
      let isLastPiece: Int32 = 1
      return XML_Parse(parser, text.baseAddress, Int32(clamping: text.count), isLastPiece)
    }
    guard status == XML_STATUS_OK else {
      throw Fault(description: String(cString: XML_ErrorString(XML_GetErrorCode(parser))))
    }
    return collector.elements
  }
}

/// Takes expat's callbacks for one document.
private final class TextCollector {
  private(set) var elements: [XML.Element] = []

  private let names: Set<String>
  /// The name and the text so far, while the parser is inside a wanted element.
  private var current: (name: String, text: [UInt8])?

  init(names: Set<String>) {
    self.names = names
  }

  static func from(_ context: UnsafeMutableRawPointer?) -> TextCollector? {
    context.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  func begin(element qualifiedName: UnsafePointer<CChar>?) {
    guard let qualifiedName else { return }
    let name = String(cString: qualifiedName).split(separator: ":").last?.lowercased() ?? ""
    current = names.contains(name) ? (name, []) : nil
  }

  /// expat may hand over one text in several pieces.
  func add(_ piece: UnsafeRawBufferPointer) {
    current?.text.append(contentsOf: piece)
  }

  func endElement() {
    guard let (name, text) = current.take() else { return }
    elements.append(XML.Element(name: name, text: String(decoding: text, as: UTF8.self)))
  }
}
