#include "viewer/look.hpp"

#include <cmath>

namespace lifescope {
namespace {

using std::sqrt;
#define FUNCTION
#include "shaders/tone.glsl"
#undef FUNCTION

}  // namespace

float toneOf(Density density) {
    return tone(static_cast<float>(density) / 255);
}

}  // namespace lifescope
