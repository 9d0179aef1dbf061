#pragma once

#include "formats/picture.hpp"
#include "platform/atomic_file.hpp"
#include "platform/process.hpp"

namespace lifescope {

struct FrameRate {
    int perSecond = 30;
};

/// A film being made by ffmpeg, which takes the frames through a pipe. The file appears in finish().
/// It takes surviveFailedWrites() for an ffmpeg that has failed to be reported.
class Film {
public:
    /// The extension picks the format. Refuses at once if ffmpeg is missing or the path cannot be written.
    Film(const std::filesystem::path& path, Size size, FrameRate rate);

    static bool namesFormat(const std::filesystem::path& path);
    /// Refuses a rate that the path's format would not play at.
    static void requirePlayable(const std::filesystem::path& path, FrameRate rate);

    [[nodiscard]] Size size() const { return size_; }
    /// False once ffmpeg has failed or finished.
    [[nodiscard]] bool working() const { return encoder_.running(); }
    void add(const Picture& frame);
    void finish();

private:
    /// Closes the pipe and waits. Refuses with ffmpeg's own message if it failed.
    void awaitEncoder();

    Size size_;
    AtomicFile file_;
    Process encoder_;
};

}  // namespace lifescope
