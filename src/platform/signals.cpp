#include "platform/signals.hpp"

#include <atomic>
#include <chrono>
#include <csignal>

namespace lifescope {
namespace {

using Clock = std::chrono::steady_clock;
constexpr Clock::time_point never = Clock::time_point::max();

std::atomic<Clock::time_point> firstCaught = never;

void handle(int signal) {
    // `timeout` and a closing terminal each send their signal twice, and mean it once.
    constexpr std::chrono::seconds echo{1};
    Clock::time_point first = never;
    if (firstCaught.compare_exchange_strong(first, Clock::now()) || Clock::now() - first < echo) return;
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

void catchInterruptions() {
    struct sigaction action {};
    action.sa_handler = handle;
    action.sa_flags = SA_RESTART;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // A signal that is ignored, as under nohup, stays so.
        struct sigaction old {};
        sigaction(signal, nullptr, &old);
        if (old.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
    }
}

void surviveFailedWrites() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupted() {
    return firstCaught.load() != never;
}

}  // namespace lifescope
