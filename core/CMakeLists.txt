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

add_library(riglab_tools STATIC
  audit/audit.cpp
  audit/clip_view.cpp
  audit/cover.cpp
  audit/end_pose.cpp
  audit/motion.cpp
  audit/overlap.cpp
  audit/phrases.cpp
  audit/provenance.cpp
  audit/rests.cpp
  audit/schedule.cpp
  audit/subject.cpp
  fleet/fleet.cpp
  fleet/model.cpp
  fleet/poser.cpp
  json/dump_write.cpp
  json/results.cpp
  math/box_tree.cpp
  parity/trace.cpp)
target_link_libraries(riglab_tools PUBLIC riglab_runtime)
target_compile_definitions(riglab_tools PRIVATE JSON_NO_IO)

if(EMSCRIPTEN)
  # Code that runs once for a rig is built small; code that runs every frame is built fast.
  set_source_files_properties(${SETUP_SOURCES} json/dump_write.cpp json/results.cpp PROPERTIES COMPILE_OPTIONS -Oz)
else()
  target_sources(riglab_tools PRIVATE json/dump_read.cpp text/encoding.cpp)
endif()
