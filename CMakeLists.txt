cmake_minimum_required(VERSION 3.25)
project(riglab LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

option(RIGLAB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(RIGLAB_TESTS "Build the GoogleTest suite" ON)

# Native and wasm agree bit for bit only while no multiply and add are fused.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow)
if(RIGLAB_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fno-exceptions -fno-rtti -flto -ffile-prefix-map=${CMAKE_SOURCE_DIR}=.)
  add_compile_definitions(EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
endif()

# Only these two folders are exposed: the rest of a host's include folder would shadow Emscripten's own headers.
find_path(GLM_FOLDER glm/vec3.hpp NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_path(JSON_FOLDER nlohmann/json.hpp NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(RIGLAB_HEADERS ${CMAKE_BINARY_DIR}/headers)
file(COPY ${GLM_FOLDER}/glm ${JSON_FOLDER}/nlohmann DESTINATION ${RIGLAB_HEADERS})

# Each is a folder of core/ with a library, a wasm module and a test program of its own, so that nobody loads what
# they do not use.
set(RIGLAB_FEATURES behavior board film gesture keyframes machine placing teardown)

add_subdirectory(core)
if(EMSCRIPTEN)
  # The runtime again, with none of it built small, for the modules that no game downloads. It is declared here, out of
  # reach of the options that core/ sets on each file. A linker takes these objects in place of the archive's.
  get_target_property(runtime_sources riglab_runtime SOURCES)
  add_library(riglab_fast_runtime OBJECT ${runtime_sources})
  target_link_libraries(riglab_fast_runtime PUBLIC riglab_runtime)
  target_link_options(riglab_fast_runtime INTERFACE
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=200)
endif()
add_subdirectory(tests/parity)
add_subdirectory(bench/native EXCLUDE_FROM_ALL)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  add_executable(riglab-native native/main.cpp)
  target_link_libraries(riglab-native PRIVATE riglab_tools)
  install(TARGETS riglab-native)
  if(RIGLAB_TESTS)
    enable_testing()
    add_subdirectory(tests/native)
  endif()
endif()
