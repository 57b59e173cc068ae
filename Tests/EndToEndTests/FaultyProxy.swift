import Core
import Harness

/// Stands in front of a real ntfy server, to give it faults that it cannot be made to have.
final class FaultyProxy {
  enum Fault {
    case none
    /// It knows no sequence ids, like a server before 2.16.
    case old
    case clockAhead(seconds: Int)
    /// Posts are held until the fault is taken away.
    case postsHang
    /// Every other request that has a token is forbidden.
    case forbidsAtTimes

    fileprivate var words: String {
      switch self {
      case .none: "none 0"
      case .old: "old 0"
      case .clockAhead(let seconds): "ahead \(seconds)"
      case .postsHang: "hang 0"
      case .forbidsAtTimes: "forbid 0"
      }
    }
  }

  private static let script = """
    import http.client, http.server, itertools, json, sys, time

    forbids = itertools.cycle([True, False])

    def fault():
        name, lead = open("fault").read().split()
        return name, int(lead)

    class Handler(http.server.BaseHTTPRequestHandler):
        def date_time_string(self, timestamp=None):
            return super().date_time_string(time.time() + fault()[1])

        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if self.command == "POST" and fault()[0] == "hang":
                print("holding", flush=True)
                while fault()[0] == "hang":
                    time.sleep(0.02)
            if fault()[0] == "forbid" and "Authorization" in self.headers and next(forbids):
                self.send_response(403)
                return self.end_headers()
            if fault()[0] == "old":
                body = body.replace(b'"sequence_id"', b'"unknown"')
            headers = {k: v for k, v in self.headers.items() if k.lower() != "content-length"}
            server = http.client.HTTPConnection(sys.argv[1])
            server.request(self.command, self.path, body, headers)
            reply = server.getresponse()
            events = [json.loads(line) for line in reply.read().splitlines()]
            for event in events:
                if "time" in event:
                    event["time"] += fault()[1]
            self.send_response(reply.status)
            self.end_headers()
            self.wfile.write("".join(json.dumps(event) + "\\n" for event in events).encode())

        do_GET = do_POST = do_DELETE = forward

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(server.server_port, flush=True)
    server.serve_forever()
    """

  private let sandbox: Sandbox
  private let proxy: Child

  init(_ sandbox: Sandbox, before ntfy: Ntfy, fault: Fault) throws {
    self.sandbox = sandbox
    try sandbox.write(fault.words, to: "fault")
    let address = ntfy.url.replacing("http://", with: "")
    proxy = try sandbox.spawn(["python3", "-c", Self.script, address])
    try eventually { !proxy.lines.isEmpty }
  }

  var url: String { "http://127.0.0.1:" + proxy.lines[0] }
  var isHoldingPost: Bool { proxy.lines.contains("holding") }

  func set(_ fault: Fault) throws {
    try sandbox.write(fault.words, to: "fault.new")
    try sandbox.run(["mv", "fault.new", "fault"])
  }
}
