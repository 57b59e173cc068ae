import Core
import Harness
import Testing

/// Holds the daemon to `docs/reference/sync-format.md`, since files that are written now must stay readable.
struct SyncFormatTests {
  private static let page = "docs/reference/sync-format.md"

  /// Seals standard input as the page describes, with none of Vigil's code.
  private static let sealScript = """
    import ctypes, ctypes.util, os, sys
    sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
    sodium.sodium_init()
    size = ctypes.c_ulonglong

    def subkey(number):
        key = ctypes.create_string_buffer(32)
        sodium.crypto_kdf_derive_from_key(
            key, size(32), size(number), b"vigilsyn", bytes.fromhex(sys.argv[1]))
        return key.raw

    contents = sys.stdin.buffer.read()
    header = b"VIGIL" + bytes([1]) + subkey(2)[:8]
    nonce = os.urandom(24)
    sealed = ctypes.create_string_buffer(len(contents) + 16)
    sodium.crypto_aead_xchacha20poly1305_ietf_encrypt(
        sealed, None, contents, size(len(contents)), header, size(14), None, nonce, subkey(1))
    os.mkdir("Sync")
    open("Sync/sample.vigil", "wb").write(header + nonce + sealed.raw)
    """

  @Test func theSampleFileShowsWhatThePageSays() throws {
    let sandbox = try Sandbox()
    let code = String(repeating: "0123456789abcdef", count: 4)
    let sample = try #require(try Project.codeBlocks("json", in: Self.page).first)
    try sandbox.run(["python3", "-c", Self.sealScript, code], input: sample)

    let report = try sandbox.joinSync(at: sandbox.root + "/Sync", code: code).output

    #expect(report.contains("laptop"))
    #expect(try sandbox.get("/sync") == ["status": "ready"])
    #expect(try sandbox.get("/timers/fast/start") == "2026-03-01T19:00:00Z")
    #expect(try sandbox.get("/tags") == ["shop": ["name": "shop"]])
    #expect(try sandbox.todoTexts == ["Buy oat milk"])
    let todo = try #require(try sandbox.records("/todos").first)
    #expect(todo["due"] == "2026-03-06")
    #expect(todo["tags"] == ["shop"])
  }

  @Test func thePagesScriptReadsWhatADaemonWrote() throws {
    let sandbox = try Sandbox()
    try sandbox.ctl("todo", "add", "Buy salt", "+shop")
    let code = try sandbox.setUpSync(at: sandbox.root + "/Sync")

    let contents = try sandbox.syncContents(of: "Sync", code: code)

    #expect(contents.contains(#"".text":"Buy salt""#))
    // These digests are those of the page's sample, and must never change.
    #expect(contents.contains(#""key":"tags/133c7bf7c51a""#))
    #expect(contents.contains(#""tags/8c3c98d01058":"shop""#))
  }
}

extension Sandbox {
  /// What a target's files hold, as the manual's own script prints it.
  func syncContents(of folder: String, named pattern: String = "*.vigil", code: String) throws
    -> String
  {
    let script = try #require(
      try Project.codeBlocks("python", in: "docs/reference/sync-format.md").first)
    try write(script, to: "read-sync.py")
    let reader = try shell("echo \(code) | python3 read-sync.py \(folder)/\(pattern)")
    #expect(reader.errors == "")
    return reader.output
  }
}
