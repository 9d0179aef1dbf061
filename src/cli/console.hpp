#pragma once

#include <nlohmann/json.hpp>

#include "platform/streams.hpp"
#include "simulation/simulation.hpp"

/// What the commands say: results on standard output, and everything else on standard error.
namespace lifescope {

using Json = nlohmann::ordered_json;

/// A field may be a number of any size: see toJson().
void printJson(const Json& report);

void printMessages(Inbox& inbox);

/// The library's numbers stop at 64 bits, so this is the digits as a binary value, which printJson() writes
/// bare.
Json toJson(const BigInteger& number);
/// Null if it is empty.
Json toJson(const BigRect& bounds);
/// The fields that every command's report has.
Json reportOn(const Frame& frame, const BigRect& bounds);
/// Waits for as long as it takes, and prints what the simulation has to say. Refuses if the world is lost.
std::shared_ptr<const Frame> awaitFrame(Simulation& simulation, const FrameRequest& request);

/// A line that rewrites itself, if standard error is a terminal, and that is wiped at the end.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { wipe(); }

    /// With no fraction, it shows the time that has passed.
    void show(std::string_view label, std::optional<double> fraction);
    void wipe();

private:
    Stopwatch sinceStart_;
    Stopwatch sinceShown_;
    bool shown_ = false;
};

}  // namespace lifescope
