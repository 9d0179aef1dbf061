# Each layer may use only those above it. docs/architecture.md says what each is for.
layer(core USES fmt::fmt HIDES utfcpp)
layer(formats USES lifescope_core HIDES ZLIB::ZLIB PNG::PNG)
layer(gl USES lifescope_core glm::glm GLEW::GLEW OpenGL::GL HIDES SDL2::SDL2)
layer(engines USES lifescope_core lifescope_gl HIDES hwy::hwy TBB::tbb)
add_executable(xp /tmp/x/xp.cpp)
target_link_libraries(xp lifescope_engines lifescope_formats)
layer(viewer USES lifescope_core lifescope_formats glm::glm HIDES nlohmann_json::nlohmann_json)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
embed(lifescope_gl shaders ${shaders})
file(GLOB patterns CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/patterns/*.rle)
embed(lifescope_formats patterns ${patterns})
