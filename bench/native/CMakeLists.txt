add_executable(riglab-workloads workloads.cpp run_once.cpp)
target_link_libraries(riglab-workloads PRIVATE riglab_tools)
if(EMSCRIPTEN)
  set_target_properties(riglab-workloads PROPERTIES SUFFIX .cjs)
  target_link_options(riglab-workloads PRIVATE -O3 -msimd128 -flto -fno-exceptions -Wno-version-check
    -sENVIRONMENT=node -sALLOW_MEMORY_GROWTH -sMALLOC=emmalloc -sSTACK_SIZE=1MB)
  return()
endif()

find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(riglab-bench workloads.cpp benchmarks.cpp)
  target_link_libraries(riglab-bench PRIVATE riglab_tools benchmark::benchmark)
endif()
