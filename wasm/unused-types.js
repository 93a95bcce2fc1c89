// Embind registers every built-in type. The runtime passes none of these, and their glue is 2% of its download.
addToLibrary({
  _embind_register_std_wstring: () => {},
  _embind_register_std_wstring__deps: [],
  _embind_register_memory_view: () => {},
  _embind_register_memory_view__deps: [],
  _embind_register_bigint: () => {},
  _embind_register_bigint__deps: [],
});
