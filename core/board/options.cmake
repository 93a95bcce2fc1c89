if(EMSCRIPTEN)
  # Only parsing, geometry and painting need to be fast.
  set_source_files_properties(board/bodies.cpp board/bom.cpp board/family.cpp board/font.cpp board/join.cpp
    PROPERTIES COMPILE_OPTIONS -Oz)
endif()
