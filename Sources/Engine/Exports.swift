// The engine's declarations are made of JSON, times and refusals, so importing it brings them.
@_exported import Basics
