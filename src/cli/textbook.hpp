#pragma once

#include "core/pattern.hpp"
#include "gl/context.hpp"
#include "gl/program.hpp"

namespace lifescope {

/// The benchmark's baseline: a soup on a torus, stepped by shaders/textbook.frag.
class Textbook {
public:
    Textbook(std::shared_ptr<gl::Context> context, const Pattern& cells, const Rect& grid);

    void step(Generations count);
    [[nodiscard]] std::uint64_t population() const;

private:
    std::shared_ptr<gl::Context> context_;
    gl::Program program_{"textbook.frag"};
    gl::Surface front_;
    gl::Surface back_;
};

}  // namespace lifescope
