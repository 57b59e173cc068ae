import Core

// These only begin their work. The result is the state's `/weather`, `/cloud` or `/phone` at that
// moment, and its `status`, or that of `/app`, later says how it went.
extension Call<JSON> {
  /// Sets where the weather is for: a town or postcode, and after a comma its country or state.
  public static func setWeatherPlace(_ name: String) -> Call {
    Call("weather.place", ["name": name.json])
  }

  /// Sets where the weather is for, in degrees north and east, with a name to show for it.
  public static func setWeatherPlace(
    latitude: Double, longitude: Double, name: String? = nil
  ) -> Call {
    Call(
      "weather.place", ["name": name?.json, "latitude": latitude.json, "longitude": longitude.json])
  }

  /// Begins to fetch the weather.
  public static var refreshWeather: Call { Call("weather.refresh") }

  /// Begins to upload an encrypted, lossless export to the cloud folder.
  public static var storeInCloud: Call { Call("cloud.store") }

  /// The same, for a client that then shows the user the answer to the `cloud.code` query.
  public static var storeInCloudShowingCode: Call { Call("cloud.store", ["showsCode": true]) }

  /// Begins to list the cloud folder. The `cloud.copies` query then has the copies.
  public static var listCloudCopies: Call { Call("cloud.list") }

  /// Begins to merge each device's newest cloud copy into the store, deleting nothing.
  public static var restoreFromCloud: Call { Call("cloud.restore") }

  /// Begins to merge chosen cloud copies into the store, deleting nothing.
  ///
  /// - Parameters:
  ///   - copy: The name of the one copy to take.
  ///   - day: Takes each device's last copy from this day or before.
  ///   - deleted: Whether records that are known to have been deleted come back too.
  ///   - code: A recovery code or a join code, for copies whose key is not on this machine.
  ///   - needsAllKeys: Whether it fails with `lacksKey` in place of passing over such a copy.
  /// - Returns: The call.
  public static func restoreCloudCopies(
    copy: String? = nil, day: Day? = nil, deleted: Bool? = nil, code: String? = nil,
    needsAllKeys: Bool? = nil
  ) -> Call {
    Call(
      "cloud.restore",
      [
        "copy": copy?.json, "day": day?.json, "deleted": deleted?.json, "code": code?.json,
        "needsAllKeys": needsAllKeys?.json,
      ])
  }

  /// Begins to pair a phone through the ntfy server at `url`.
  public static func setUpPhone(server url: String) -> Call {
    Call("phone.setup", ["url": url.json])
  }

  /// Begins to fetch the phone's taps, and to bring its card and alert up to date.
  public static var checkPhone: Call { Call("phone.check") }

  /// Unpairs the phone, and begins to withdraw its messages.
  public static var unpairPhone: Call { Call("phone.off") }

  /// Begins to pair one more phone's app through an ntfy server. The result has its `name`.
  ///
  /// - Parameters:
  ///   - relay: The server's address.
  ///   - url: Where the app's files are served, unless the settings say.
  ///   - name: What to call the phone.
  /// - Returns: The call.
  public static func pairApp(relay: String, url: String? = nil, name: String? = nil) -> Call {
    Call("app.pair", ["relay": relay.json, "url": url?.json, "name": name?.json])
  }

  /// Begins to fetch what the phones' apps have sent, and to bring their views up to date.
  public static var checkApps: Call { Call("app.check") }

  /// Shuts a phone's app out, and begins to withdraw its messages.
  public static func unpairApp(named name: String) -> Call {
    Call("app.unpair", ["name": name.json])
  }
}
