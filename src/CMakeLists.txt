# Each layer may use only those above it. docs/architecture.md says what each is for.
layer(core USES fmt::fmt HIDES utfcpp)
layer(formats USES lifescope_core HIDES ZLIB::ZLIB PNG::PNG)
layer(gl USES lifescope_core glm::glm GLEW::GLEW OpenGL::GL HIDES SDL2::SDL2)
layer(engines USES lifescope_core lifescope_gl)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
embed(lifescope_gl shaders ${shaders})
file(GLOB patterns CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/patterns/*.rle)
embed(lifescope_formats patterns ${patterns})
