# What a game needs. It must stay free of JSON and iostreams.
set(SETUP_SOURCES
  math/order.cpp
  rig/compiled.cpp
  rig/mirror.cpp
  rig/validate.cpp
  scene/layout.cpp
  scene/still.cpp
  text/format.cpp
  wreck/clashes.cpp
  wreck/landing.cpp
  wreck/wreck.cpp)
add_library(riglab_runtime STATIC
  ${SETUP_SOURCES}
  math/affine.cpp
  math/trig.cpp
  rig/player.cpp
  rig/playhead.cpp
  scene/scene.cpp)
target_include_directories(riglab_runtime PUBLIC .)
target_include_directories(riglab_runtime SYSTEM PUBLIC ${RIGLAB_HEADERS})

file(GLOB TOOL_SOURCES CONFIGURE_DEPENDS audit/*.cpp exact/*.cpp fleet/*.cpp geometry/*.cpp hint/*.cpp parity/*.cpp style/*.cpp)
add_library(riglab_tools STATIC ${TOOL_SOURCES} json/dump_write.cpp json/results.cpp math/box_tree.cpp)
target_link_libraries(riglab_tools PUBLIC riglab_runtime)
target_compile_definitions(riglab_tools PRIVATE JSON_NO_IO)

# The presets compile each folder as one unit, which takes less than half the time.
set_target_properties(riglab_tools PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS TOOL_SOURCES)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

if(EMSCRIPTEN)
  # Code that runs once for a rig is built small; code that runs every frame is built fast.
  set_source_files_properties(${SETUP_SOURCES} json/dump_write.cpp json/results.cpp PROPERTIES COMPILE_OPTIONS -Oz)
  set_target_properties(riglab_runtime PROPERTIES UNITY_BUILD OFF)
else()
  target_sources(riglab_tools PRIVATE json/dump_read.cpp text/encoding.cpp)
endif()

foreach(subject IN LISTS RIGLAB_SUBJECTS)
  file(GLOB sources CONFIGURE_DEPENDS ${subject}/*.cpp)
  if(sources)
    add_library(riglab_${subject} STATIC ${sources})
    target_link_libraries(riglab_${subject} PUBLIC riglab_runtime)
    target_compile_definitions(riglab_${subject} PRIVATE JSON_NO_IO)
    include(${subject}/options.cmake OPTIONAL)
  endif()
endforeach()
