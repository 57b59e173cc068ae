internal import CExpat

/// What hears of a document's parts as an ``XMLReader`` comes to them.
protocol XMLHandler: AnyObject {
  func begin(element name: UnsafePointer<CChar>, attributes: XMLReader.Attributes)
  /// One text may come in several pieces.
  func add(text piece: UnsafeRawBufferPointer)
  func endElement()
}

/// Reads XML piece by piece with expat, which fetches no external entity and bounds the expansion
/// of the others.
final class XMLReader {
  /// An element's attributes. They last only while its handler runs.
  struct Attributes {
    /// Each name is followed by its value, and the last value by `nil`.
    fileprivate let list: UnsafeMutablePointer<UnsafePointer<CChar>?>

    subscript(name: String) -> String? {
      var pair = list
      while let key = pair[0], let value = pair[1] {
        if String(cString: key) == name { return String(cString: value) }
        pair += 2
      }
      return nil
    }
  }

  private let parser: XML_Parser
  private let handler: any XMLHandler

  init(handler: any XMLHandler) throws {
    guard let parser = XML_ParserCreate(nil) else { throw XML.Fault(description: "out of memory") }
    self.parser = parser
    self.handler = handler
    XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    XML_SetStartElementHandler(parser) { context, name, list in
      guard let name, let list else { return }
      XMLReader.handler(context)?.begin(element: name, attributes: Attributes(list: list))
    }
    XML_SetCharacterDataHandler(parser) { context, text, count in
      XMLReader.handler(context)?.add(text: UnsafeRawBufferPointer(start: text, count: Int(count)))
    }
    XML_SetEndElementHandler(parser) { context, _ in
      XMLReader.handler(context)?.endElement()
    }
  }

  deinit {
    XML_ParserFree(parser)
  }

  /// The line that is being read, or on which a fault was found, from 1.
  var line: Int { Int(XML_GetCurrentLineNumber(parser)) }

  func read(_ piece: [UInt8], isLast: Bool) throws {
    let status = piece.withUnsafeBytes { bytes in
      let text = bytes.assumingMemoryBound(to: CChar.self)
      return XML_Parse(parser, text.baseAddress, Int32(clamping: text.count), isLast ? 1 : 0)
    }
    guard status == XML_STATUS_OK else {
      throw XML.Fault(description: String(cString: XML_ErrorString(XML_GetErrorCode(parser))))
    }
  }

  private static func handler(_ context: UnsafeMutableRawPointer?) -> (any XMLHandler)? {
    context.map { Unmanaged<XMLReader>.fromOpaque($0).takeUnretainedValue().handler }
  }
}
