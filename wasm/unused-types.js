// Embind registers every built-in type. What games download passes none of these, whose glue is 2% of the runtime.
addToLibrary({
  _embind_register_std_wstring: () => {},
  _embind_register_std_wstring__deps: [],
  _embind_register_bigint: () => {},
  _embind_register_bigint__deps: [],
  // Integers of 32 bits alone.
  $integerReadValueFromPointer: (_name, width, signed) =>
    width === 4 && ((address) => (signed ? HEAP32 : HEAPU32)[address >> 2]),
});
