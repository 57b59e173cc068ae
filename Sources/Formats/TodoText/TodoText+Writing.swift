import Core

extension TodoText {
  /// Writes one line. It is plain if reading that gives the to-do back, and otherwise encoded.
  static func line(for item: Item, zone: Zone) -> String {
    let plain = plainLine(for: item, zone: zone)
    if plain.sanitized.isSame(as: plain),
      let reread = try? self.item(from: plain, now: item.created, zone: zone, id: { _ in item.id }),
      content(of: reread) == content(of: item)
    {
      return plain
    }
    return encodedLine(for: item, zone: zone)
  }

  /// What must survive being written and read. It is JSON so that text compares by its bytes.
  private static func content(of item: Item) -> JSON {
    [
      item.text.json, item.tags.json, item.due.json, item.dueAt.json, item.priority.json,
      item.wait.json, item.recurrence.json, item.annotations.json, item.extras,
    ]
  }

  private static func plainLine(for item: Item, zone: Zone) -> String {
    let sentence = sentence(of: item)
    let tagsInSentence = sentence.compactMap(TagWord.init).map(\.name)

    var words = head(of: item, zone: zone) + sentence
    for tag in item.tags where !tagsInSentence.contains(tag) {
      words.append(sign(of: tag, in: item) + tag)
    }
    words += keyedWords(of: item)
    return words.joined(separator: " ")
  }

  private static func encodedLine(for item: Item, zone: Zone) -> String {
    var words = head(of: item, zone: zone)
    words += sentence(of: item).map(encodedSentenceWord)
    for tag in item.tags {
      words.append(sign(of: tag, in: item) + encoded(tag))
    }
    words += keyedWords(of: item)
    for annotation in item.annotations {
      words.append(Key.annotation.word(encoded(annotation)))
    }
    for (name, value) in item.extras.object ?? JSONObject() {
      words.append(Key.extra.word(encoded(name) + ":" + encoded(value.string ?? "")))
    }
    words.append(encodingMarker)
    return words.joined(separator: " ")
  }

  // MARK: The parts of a line

  private static func head(of item: Item, zone: Zone) -> [String] {
    let created = zone.local(item.created).day.description
    if item.completed {
      let finished = zone.local(item.completedAt ?? item.created).day.description
      return ["x", finished, created]
    }
    guard let priority = item.priority else { return [created] }
    return ["(\(priority))", created]
  }

  private static func sentence(of item: Item) -> [String] {
    let words = item.text.unicodeScalars.split(separator: " ", omittingEmptySubsequences: false)
    return words.map { String($0) }
  }

  private static func sign(of tag: String, in item: Item) -> String {
    item.contexts.contains(tag) ? "@" : "+"
  }

  private static func keyedWords(of item: Item) -> [String] {
    var words: [String] = []
    if let due = item.due {
      words.append(Key.due.word(due.description))
    }
    if let dueAt = item.dueAt {
      words.append(Key.dueAt.word(dueAt.compact))
    }
    if let wait = item.wait {
      words.append(Key.wait.word(wait.description))
    }
    if let recurrence = item.recurrence {
      words.append(Key.rule.word(TodoTextRule(recurrence, from: item.repeatFrom ?? .due).text))
    }
    if let repeatDay = item.repeatDay {
      words.append(Key.repeatDay.word(String(repeatDay)))
    }
    if item.repeatShift != 0 {
      words.append(Key.repeatShift.word(String(item.repeatShift)))
    }
    if item.completed, let priority = item.priority {
      words.append(Key.priority.word(priority))
    }
    return words
  }

  // MARK: Encoding

  /// Escapes what would end a word, make it a `key:value` or be unsafe to print.
  private static func encoded(_ text: String) -> String {
    text.percentEncoded { scalar in
      let isSafeToPrint = String(scalar).sanitized == String(scalar)
      return isSafeToPrint && !scalar.isSpace && scalar != ":"
    }
  }

  /// Also escapes the signs in a word that would be read as a tag.
  private static func encodedSentenceWord(_ word: String) -> String {
    let encoded = encoded(word)
    guard TagWord(encoded) != nil else { return encoded }
    let withoutSigns = encoded.percentEncoded { scalar in scalar != "+" && scalar != "@" }
    // The second pass has also escaped the percent signs that the first one wrote.
    return withoutSigns.replacing("%25", with: "%")
  }
}
