# Each module starts synchronously, needs no eval, and gets its wasm from scripts/generate.js. docs/architecture.md says
# why, and bind.hpp says how a module is written.
function(add_module name library)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE ${library} embind --js-library=${CMAKE_CURRENT_SOURCE_DIR}/plain.js)
  target_compile_options(${name} PRIVATE -Oz)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/plain.js)
  target_link_options(${name} PRIVATE
    -Oz -msimd128 -flto -fno-exceptions -fno-rtti -Wno-version-check
    -sMODULARIZE -sEXPORT_NAME=start -sWASM_ASYNC_COMPILATION=0 -sENVIRONMENT=web
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 -sTEXTDECODER=0 -sMALLOC=emmalloc
    -sABORTING_MALLOC -sINITIAL_HEAP=1MB
    -sINCOMING_MODULE_JS_API=[wasmBinary] -sEXPORTED_RUNTIME_METHODS=HEAPF32,HEAPF64,HEAPU32
    --emit-tsd=${name}.d.ts ${ARGN})
endfunction()

# Replaces glue that these modules do not need. The file must follow Embind on the command line to take effect.
function(leave_out file)
  foreach(name IN LISTS ARGN)
    target_link_libraries(${name} PRIVATE --js-library=${CMAKE_CURRENT_SOURCE_DIR}/${file})
    set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  endforeach()
endfunction()

# For what games download, Binaryen repeats its passes until they gain nothing.
set(smallest -sBINARYEN_EXTRA_PASSES=--converge)
add_module(runtime riglab_runtime ${smallest})
add_module(text riglab_runtime)
# These two recurse once for each level of nesting. A fleet's memory grows in large steps, so it needs no headroom.
add_module(fleet riglab_fleet -O3 -sSTACK_SIZE=1MB -sMEMORY_GROWTH_GEOMETRIC_STEP=0 ${smallest})
leave_out(unused-types.js runtime text fleet)
leave_out(unused-views.js runtime text)
# No game downloads these two, so they are built for speed throughout.
foreach(name IN ITEMS tools repair)
  add_module(${name} riglab_${name} -O3 -sSTACK_SIZE=1MB -sMALLOC=dlmalloc)
  target_link_libraries(${name} PRIVATE riglab_fast_runtime)
  target_compile_options(${name} PRIVATE -O2)
endforeach()

foreach(feature IN LISTS RIGLAB_FEATURES)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${feature}.cpp)
    add_module(${feature} riglab_${feature} -sSTACK_SIZE=1MB)
    include(${feature}.cmake OPTIONAL)
  endif()
endforeach()
