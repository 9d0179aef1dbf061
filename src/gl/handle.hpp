#pragma once

#include <GL/glew.h>

#include <utility>

#include "gl/commands.hpp"

namespace lifescope::gl {

/// Owns the name of one GL object.
template <auto Destroy, class Name = GLuint>
class Handle {
public:
    explicit Handle(Name name = {}) : name_(name) {}
    Handle(Handle&& other) noexcept { *this = std::move(other); }
    Handle& operator=(Handle&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(resetsBefore_, other.resetsBefore_);
        return *this;
    }
    ~Handle() {
        if (name_ != Name{} && resetsBefore_ == resetCount()) Destroy(name_);
    }

    [[nodiscard]] Name get() const { return name_; }

private:
    Name name_{};
    int resetsBefore_ = resetCount();
};

/// One new name, from glGenTextures or its like.
GLuint generated(auto generate) {
    GLuint name = 0;
    generate(1, &name);
    return name;
}

}  // namespace lifescope::gl
