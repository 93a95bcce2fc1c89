# add_core_library(NAME [FOLDERS ...] [USES ...]) builds riglab_NAME from the folder NAME, or from FOLDERS.
# The presets compile each library as one unit, which takes less than half the time.
function(add_core_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;USES")
  if(NOT arg_FOLDERS)
    set(arg_FOLDERS ${name})
  endif()
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  list(TRANSFORM arg_USES PREPEND riglab_)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_library(riglab_${name} STATIC ${sources})
  target_link_libraries(riglab_${name} PUBLIC ${arg_USES})
endfunction()

# What a game needs. It must stay free of JSON and iostreams.
add_core_library(runtime FOLDERS math rig scene text wreck)
target_include_directories(riglab_runtime PUBLIC .)
target_include_directories(riglab_runtime SYSTEM PUBLIC ${RIGLAB_HEADERS})

add_core_library(geometry USES runtime)
add_core_library(pose USES runtime)
add_core_library(fleet USES keyframes)

add_core_library(checks FOLDERS checks checks/acceptance USES pose)
add_core_library(hint FOLDERS checks/hint USES checks)
add_core_library(exact FOLDERS checks/exact USES geometry hint)
add_core_library(style FOLDERS checks/style USES exact)
add_core_library(audit USES style)
add_core_library(diff USES checks)
add_core_library(repair USES audit diff)
add_core_library(parity USES audit fleet)
add_core_library(tools FOLDERS json USES parity diff)
target_compile_definitions(riglab_tools PRIVATE JSON_NO_IO)

foreach(feature IN LISTS RIGLAB_FEATURES)
  add_core_library(${feature} USES runtime)
endforeach()
target_link_libraries(riglab_teardown PUBLIC riglab_geometry)

if(EMSCRIPTEN)
  # Code that runs once for a rig is built small; code that runs every frame is built fast.
  set_target_properties(riglab_runtime riglab_tools PROPERTIES UNITY_BUILD OFF)
  file(GLOB run_once json/*.cpp text/*.cpp wreck/*.cpp)
  set_source_files_properties(${run_once} math/order.cpp rig/compiled.cpp rig/mirror.cpp rig/transport.cpp
    rig/validate.cpp scene/layout.cpp scene/still.cpp PROPERTIES COMPILE_OPTIONS -Oz)
  set_source_files_properties(fleet/control.cpp fleet/model.cpp
    PROPERTIES COMPILE_OPTIONS -Oz SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_options(riglab_diff PRIVATE -Oz)
  # Only riglab-native reads dumps, and the reader throws.
  set_source_files_properties(json/dump_read.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
