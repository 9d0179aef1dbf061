#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include "support/engines.hpp"

namespace {

lifescope::EngineFactory* sharedFactory = nullptr;

}  // namespace

lifescope::EngineFactory& lifescope::testing::factory() {
    return *sharedFactory;
}

int main(int count, char** arguments) {
    // Not a static, since its thread must end before the driver's own statics do.
    lifescope::EngineFactory factory;
    sharedFactory = &factory;
    const int status = doctest::Context(count, arguments).run();
    sharedFactory = nullptr;
    return status;
}
