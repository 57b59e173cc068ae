// A program that uses every public symbol of Flow, FlowTesting, Core and Client in release 1.
//
// It stands for the programs that users have written, so it is never edited: if it stops compiling
// or passing, the libraries have broken a promise. It makes no claim about the wording of messages.
//
// Functions are called and never named as values, so a release may add a parameter with a default.
// Each `switch` has an `@unknown default`, so a release may add a case.
//
// VIGIL_SOCKET must name the socket of a daemon that has a new store, the default goal for a fast
// and the time zone Europe/Berlin.

checkConformances()

try checkReducers()
try await checkStores()
try await checkObservation()
try await checkEffects()
try checkTestStores()
try await checkTestClocks()

try checkJSON()
try checkTime()
try checkRecords()
try checkStates()
checkWireValues()

try await checkClient()

print("passed")
