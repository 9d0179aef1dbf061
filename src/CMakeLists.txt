# Each layer may use only those above it. docs/architecture.md says what each is for.
layer(core USES fmt::fmt PkgConfig::gmp Threads::Threads HIDES utfcpp)
layer(platform USES lifescope_core HIDES SDL2::SDL2 $<TARGET_NAME_IF_EXISTS:OpenGL::EGL> $<TARGET_NAME_IF_EXISTS:X11::X11>)
layer(analysis USES lifescope_core)
layer(formats USES lifescope_platform lifescope_analysis HIDES ZLIB::ZLIB PNG::PNG)
layer(gl USES lifescope_platform glm::glm GLEW::GLEW OpenGL::GL HIDES SDL2::SDL2)
layer(engines USES lifescope_gl HIDES hwy::hwy TBB::tbb asmjit::asmjit)
layer(camera USES lifescope_core glm::glm)
layer(simulation USES lifescope_formats lifescope_camera HIDES nlohmann_json::nlohmann_json)
layer(viewer USES lifescope_simulation HIDES nlohmann_json::nlohmann_json)
layer(window USES lifescope_viewer lifescope_engines SDL2::SDL2 HIDES imgui::imgui)
layer(terminal USES lifescope_viewer HIDES PkgConfig::ncursesw utfcpp)
layer(cli USES lifescope_window lifescope_terminal nlohmann_json::nlohmann_json HIDES CLI11::CLI11)
target_compile_definitions(lifescope_cli PRIVATE LIFESCOPE_VERSION="${PROJECT_VERSION}")

# Highway compiles each of these several times over, by including it from itself.
set_source_files_properties(engines/cpu/row_scans.cpp engines/cpu/square_counts.cpp engines/cpu/strip_loader.cpp
    engines/cpu/strip_scans.cpp engines/sparse/batch.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Reading options takes no time, but its library takes long to optimise.
set_source_files_properties(cli/options.cpp PROPERTIES COMPILE_OPTIONS -O1)

if(LIFESCOPE_SANITIZE MATCHES thread)
    set_source_files_properties(engines/simd/workers.cpp PROPERTIES
        COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS LIFESCOPE_THREAD_SANITIZED)
endif()

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
file(GLOB patterns CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/patterns/*)
embed(lifescope_gl shaders ${shaders})
embed(lifescope_formats patterns ${patterns})
embed(lifescope_formats rules ${PROJECT_SOURCE_DIR}/assets/rules.tsv)
embed(lifescope_analysis objects ${PROJECT_SOURCE_DIR}/assets/objects.tsv)
embed(lifescope_window fonts ${LIFESCOPE_FONT})

add_executable(lifescope cli/main.cpp)
target_link_libraries(lifescope PRIVATE lifescope_cli)
