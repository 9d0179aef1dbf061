#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gl/objects.hpp"

namespace lifescope::gl {

/// Macros to put in front of a shader.
class Defines {
public:
    Defines& value(std::string_view name, std::int64_t value);
    Defines& flag(std::string_view name, bool set) { return value(name, set ? 1 : 0); }
    /// On one line. The name may have parameters.
    Defines& code(std::string_view name, std::string text);
    /// Defines NAME(index, body) as `count` copies of the body, with `index` counting from 0.
    /// GLSL has no portable way to demand unrolling, and an array that a loop indexes leaves the registers.
    Defines& unrolledLoop(std::string_view name, int count);

    auto operator<=>(const Defines&) const = default;
    [[nodiscard]] std::string text() const;

private:
    /// The names are literals.
    using Macros = std::vector<std::pair<std::string_view, std::int64_t>>;

    Macros values_;
    Macros loops_;
    std::vector<std::pair<std::string_view, std::string>> code_;
};

void destroyProgram(GLuint name);

/// A program made from a file in shaders/: a fragment shader that cover() runs, or a compute shader.
/// A fragment shader gets the vertex shader of the same name, if there is one, and else cover.vert.
/// The file may #include others. It has no #version line, which is 330 or 430 by its extension.
class Program {
public:
    explicit Program(std::string_view file, const Defines& defines = {});

    /// Makes this the current program, which set() needs.
    void use() const { glUseProgram(program_.get()); }

    void set(const char* name, int value) const;
    void set(const char* name, unsigned value) const;
    void set(const char* name, float value) const;
    void set(const char* name, Point value) const;
    void set(const char* name, Size value) const { set(name, Point{value.width, value.height}); }
    void set(const char* name, glm::vec2 value) const;
    void set(const char* name, glm::vec3 value) const;
    void set(const char* name, glm::vec4 value) const;
    /// Binds the surface to a texture unit and points the sampler at it.
    void set(const char* name, const Surface& source, int unit = 0, Filter filter = Filter::nearest) const;

private:
    [[nodiscard]] GLint location(const char* name) const;

    Handle<destroyProgram> program_;
};

/// The variants of one shader, each compiled when it is first asked for.
class ProgramCache {
public:
    explicit ProgramCache(std::string_view file) : file_(file) {}

    const Program& operator[](const Defines& defines) {
        return programs_.try_emplace(defines, file_, defines).first->second;
    }

private:
    std::string file_;
    std::map<Defines, Program> programs_;
};

}  // namespace lifescope::gl
