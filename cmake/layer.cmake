# layer(NAME [USES targets...] [HIDES targets...])
# Makes the library lifescope_NAME from src/NAME. USES appear in its headers; HIDES do not.
function(layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;HIDES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(lifescope_${name} STATIC ${sources})
    set_target_properties(lifescope_${name} PROPERTIES UNITY_BUILD ${LIFESCOPE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
    target_include_directories(lifescope_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
    target_link_libraries(lifescope_${name} PUBLIC ${layer_USES} PRIVATE ${layer_HIDES})
endfunction()

# embed(TARGET FUNCTION FILES...)
# Defines `std::span<const EmbeddedFile> lifescope::embedded::FUNCTION()` (see core/embedded.hpp).
function(embed target function)
    set(output ${PROJECT_BINARY_DIR}/embedded/${function}.cpp)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} "-DFILES=${ARGN}" -DOUTPUT=${output}
                -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
        DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
