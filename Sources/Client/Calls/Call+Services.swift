import Core

// These only begin their work. The result is the state's `/weather`, `/cloud` or `/phone` at that
// moment, and its `status` later says how it went.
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

  /// Begins to upload a lossless export to the cloud folder.
  public static var storeInCloud: Call { Call("cloud.store") }

  /// Begins to merge the cloud copies into the store, deleting nothing.
  public static var restoreFromCloud: Call { Call("cloud.restore") }

  /// Begins to pair a phone through the ntfy server at `url`.
  public static func setUpPhone(server url: String) -> Call {
    Call("phone.setup", ["url": url.json])
  }

  /// Begins to fetch the phone's taps, and to bring its card and alert up to date.
  public static var checkPhone: Call { Call("phone.check") }

  /// Unpairs the phone, and begins to withdraw its messages.
  public static var unpairPhone: Call { Call("phone.off") }
}
