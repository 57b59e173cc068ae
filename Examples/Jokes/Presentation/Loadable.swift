/// A value that has to be fetched. Setting it to `loading` is what makes a feedback loop fetch it.
enum Loadable<Value: Equatable & Sendable>: Equatable, Sendable {
  case loading
  case loaded(Value)
  case failed(String)

  init(_ result: Result<Value, any Error>) {
    switch result {
    case .success(let value):
      self = .loaded(value)
    case .failure(let error):
      self = .failed("\(error)")
    }
  }
}
