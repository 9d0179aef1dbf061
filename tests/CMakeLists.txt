file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/(fuzz|programs|sanitizers)/")
add_executable(lifescope_tests ${sources})
target_include_directories(lifescope_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(lifescope_tests PRIVATE lifescope_cli doctest::doctest hwy::hwy ZLIB::ZLIB)
target_compile_definitions(lifescope_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
    LIFESCOPE_PROGRAM="$<TARGET_FILE:lifescope>" LIFESCOPE_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(lifescope_tests lifescope lifescope_faulty)

add_executable(lifescope_faulty ${PROJECT_SOURCE_DIR}/src/cli/main.cpp programs/faulty_driver.cpp)
target_link_libraries(lifescope_faulty PRIVATE lifescope_cli ${CMAKE_DL_LIBS})
add_executable(lifescope_compile_kernels programs/compile_kernels.cpp)
target_link_libraries(lifescope_compile_kernels PRIVATE lifescope_engines lifescope_formats nlohmann_json::nlohmann_json)

# suite(NAME DOCTEST_SUITES [LAUNCHER command...] [ENVIRONMENT variables...])
function(suite name suites)
    cmake_parse_arguments(PARSE_ARGV 2 suite "" "" "LAUNCHER;ENVIRONMENT")
    add_test(NAME ${name} COMMAND ${suite_LAUNCHER} $<TARGET_FILE:lifescope_tests> --test-suite=${suites})
    # A filter that matches nothing must not pass.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${suite_ENVIRONMENT}" TIMEOUT 1500
                         FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endfunction()

foreach(name IN ITEMS core analysis formats library cpu hashlife device fragment compute race camera simulation viewer pacing random-actions painter terminal cli driver)
    suite(${name} ${name})
endforeach()
suite(gl-3.3 fragment,painter ENVIRONMENT MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330)
# Otherwise the server resets whenever its last client leaves, and turns away one that is just arriving.
suite(window window LAUNCHER xvfb-run --auto-servernum "--server-args=-noreset -screen 0 1280x800x24")

add_library(lifescope_keep_libraries OBJECT sanitizers/keep_libraries.cpp)
if(LIFESCOPE_SANITIZE)
    foreach(program IN ITEMS lifescope lifescope_faulty lifescope_tests)
        target_link_libraries(${program} PRIVATE lifescope_keep_libraries)
    endforeach()
endif()

# The readers' fuzz target. It is always compiled, so that it cannot rot; scripts/fuzz links and runs it.
add_library(lifescope_fuzz_target OBJECT fuzz/read_pattern.cpp)
target_link_libraries(lifescope_fuzz_target PUBLIC lifescope_formats)
if(LIFESCOPE_SANITIZE MATCHES "fuzzer-no-link")
    add_executable(lifescope_fuzz)
    target_link_libraries(lifescope_fuzz PRIVATE lifescope_fuzz_target -fsanitize=fuzzer)
endif()
