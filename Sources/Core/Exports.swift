// State, Command, JSON, Instant, Day and Refusal are part of Core's public API, so importing Core
// brings them.
@_exported import Engine
