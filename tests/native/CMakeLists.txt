find_package(GTest REQUIRED)
include(GoogleTest)

add_executable(riglab-tests
  audit_test.cpp
  dump_test.cpp
  fleet_test.cpp
  math_test.cpp
  player_test.cpp
  text_test.cpp
  validate_test.cpp
  wreck_test.cpp)
target_link_libraries(riglab-tests PRIVATE riglab_tools GTest::gtest_main)
target_compile_definitions(riglab-tests PRIVATE FIXTURES="${CMAKE_SOURCE_DIR}/tests/fixtures")
# The code under test keeps the preset's optimisation; the assertions need none, and build three times as fast.
target_compile_options(riglab-tests PRIVATE -O0)
gtest_discover_tests(riglab-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
