#include "core/interruption.hpp"

#include <atomic>
#include <csignal>

namespace lifescope {
namespace {

std::atomic<bool> caught = false;

}  // namespace

void catchInterruptions() {
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { caught = true; };
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // A signal that is ignored, as under nohup, stays so.
        struct sigaction old {};
        sigaction(signal, nullptr, &old);
        if (old.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
    }
}

bool interrupted() {
    return caught;
}

}  // namespace lifescope
