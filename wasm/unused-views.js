// For a module that returns no typed array.
addToLibrary({
  _embind_register_memory_view: () => {},
  _embind_register_memory_view__deps: [],
});
