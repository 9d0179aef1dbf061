#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/streams.hpp"

namespace lifescope {

/// Another program, fed through a pipe. It is spared Ctrl+C, so that it can be left to finish its work; if it
/// has not been waited for when this goes, it is killed.
class Process {
public:
    struct Ending {
        bool succeeded = false;
        /// The start of all that it printed.
        std::string messages;
    };

    /// Throws std::system_error if it cannot be started. No shell is involved, so the arguments can hold
    /// anything.
    explicit Process(std::vector<std::string> arguments);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] bool running() const { return id_.has_value(); }
    [[nodiscard]] Descriptor input() const { return input_; }
    /// Closes its input, and waits.
    Ending wait();

private:
    FileStream messages_;
    Descriptor input_ = Descriptor::none;
    std::optional<int> id_;
};

}  // namespace lifescope
