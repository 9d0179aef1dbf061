#include "gl/program.hpp"

#include <algorithm>
#include <array>

#include "core/embedded.hpp"
#include "core/refusal.hpp"

namespace lifescope::gl {
namespace {

void destroyShader(GLuint name) {
    glDeleteShader(name);
}

/// Expands #include lines. GLSL's #line takes a number for the file, so `legend` collects their names.
std::string expanded(std::string_view name, std::string& legend) {
    const auto files = embedded::shaders();
    const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
    if (file == files.end()) throw Refusal("there is no shader named {}", name);
    const auto number = file - files.begin() + 1;
    legend += fmt::format(" {}={}", number, name);

    constexpr std::string_view directive = "#include \"";
    std::string text = fmt::format("#line 1 {}\n", number);
    std::string_view rest = file->content;
    for (int lineNumber = 1; !rest.empty(); ++lineNumber) {
        const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
        rest.remove_prefix(line.size());
        if (line.starts_with(directive)) {
            text += expanded(line.substr(directive.size(), line.rfind('"') - directive.size()), legend);
            text += fmt::format("#line {} {}\n", lineNumber + 1, number);
        } else {
            text += line;
        }
    }
    return text;
}

std::string vertexShaderFor(std::string_view fragmentShader) {
    const std::string own = fmt::format("{}.vert", fragmentShader.substr(0, fragmentShader.rfind('.')));
    const auto files = embedded::shaders();
    return std::ranges::find(files, own, &EmbeddedFile::name) != files.end() ? own : "cover.vert";
}

std::string infoLog(GLuint name, auto getLog) {
    std::array<char, 2048> log{};
    getLog(name, log.size(), nullptr, log.data());
    return log.data();
}

void attach(GLuint program, GLenum stage, std::string_view file, const Defines& defines) {
    std::string legend;
    // FUNCTION is for the files that are also C++, where a function needs a specifier.
    const std::string source =
        fmt::format("#version {} core\n#define FUNCTION\n{}{}", stage == GL_COMPUTE_SHADER ? 430 : 330,
                    defines.text(), expanded(file, legend));
    const Handle<destroyShader> shader(glCreateShader(stage));
    const char* text = source.c_str();
    glShaderSource(shader.get(), 1, &text, nullptr);
    glCompileShader(shader.get());
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader.get(), GL_COMPILE_STATUS, &compiled);
    check();
    if (compiled == GL_FALSE)
        throw Refusal("the graphics driver cannot compile {} (files:{}):\n{}", file, legend,
                      infoLog(shader.get(), glGetShaderInfoLog));
    glAttachShader(program, shader.get());
}

}  // namespace

Defines& Defines::value(std::string_view name, std::int64_t value) {
    values_.emplace_back(name, value);
    return *this;
}

Defines& Defines::code(std::string_view name, std::string text) {
    code_.emplace_back(name, std::move(text));
    return *this;
}

Defines& Defines::unrolledLoop(std::string_view name, int count) {
    loops_.emplace_back(name, count);
    return *this;
}

std::string Defines::text() const {
    std::string text;
    for (const auto& [name, value] : values_) text += fmt::format("#define {} {}\n", name, value);
    for (const auto& [name, code] : code_) text += fmt::format("#define {} {}\n", name, code);
    for (const auto& [name, count] : loops_) {
        text += fmt::format("#define {}(index, body)", name);
        for (int index = 0; index < count; ++index) text += fmt::format(" {{ int index = {}; body }}", index);
        text += '\n';
    }
    return text;
}

void destroyProgram(GLuint name) {
    glDeleteProgram(name);
}

Program::Program(std::string_view file, const Defines& defines) : program_(glCreateProgram()) {
    if (file.ends_with(".comp")) {
        attach(program_.get(), GL_COMPUTE_SHADER, file, defines);
    } else {
        attach(program_.get(), GL_VERTEX_SHADER, vertexShaderFor(file), {});
        attach(program_.get(), GL_FRAGMENT_SHADER, file, defines);
    }
    glLinkProgram(program_.get());
    GLint linked = GL_FALSE;
    glGetProgramiv(program_.get(), GL_LINK_STATUS, &linked);
    check();
    if (linked == GL_FALSE)
        throw Refusal("the graphics driver cannot link {}:\n{}", file,
                      infoLog(program_.get(), glGetProgramInfoLog));
}

GLint Program::location(const char* name) const {
    return glGetUniformLocation(program_.get(), name);
}

void Program::set(const char* name, int value) const {
    glUniform1i(location(name), value);
}

void Program::set(const char* name, unsigned value) const {
    glUniform1ui(location(name), value);
}

void Program::set(const char* name, float value) const {
    glUniform1f(location(name), value);
}

void Program::set(const char* name, Point value) const {
    glUniform2i(location(name), static_cast<GLint>(value.x), static_cast<GLint>(value.y));
}

void Program::set(const char* name, glm::vec2 value) const {
    glUniform2f(location(name), value[0], value[1]);
}

void Program::set(const char* name, glm::vec3 value) const {
    glUniform3f(location(name), value[0], value[1], value[2]);
}

void Program::set(const char* name, glm::vec4 value) const {
    glUniform4f(location(name), value[0], value[1], value[2], value[3]);
}

void Program::set(const char* name, const Surface& source, int unit, Filter filter) const {
    source.bindAsSource(unit, filter);
    set(name, unit);
}

}  // namespace lifescope::gl
