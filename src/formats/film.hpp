#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>

#include "formats/atomic_file.hpp"
#include "formats/picture.hpp"

namespace lifescope {

struct FrameRate {
    int perSecond = 30;
};

/// A film being made by ffmpeg, which takes the frames through a pipe. The file appears in finish().
/// The process must ignore SIGPIPE, so that an ffmpeg that has failed can be reported.
class Film {
public:
    /// The extension picks the format. Refuses at once if ffmpeg is missing or the path cannot be written.
    Film(const std::filesystem::path& path, Size size, FrameRate rate);
    Film(const Film&) = delete;
    Film& operator=(const Film&) = delete;
    ~Film();

    static bool namesFormat(const std::filesystem::path& path);

    [[nodiscard]] Size size() const { return size_; }
    /// False once ffmpeg has failed or finished.
    [[nodiscard]] bool working() const { return encoder_ != 0; }
    void add(const Picture& frame);
    void finish();

private:
    /// Closes the pipe and waits. Refuses with ffmpeg's own message if it failed.
    void awaitEncoder();

    Size size_;
    AtomicFile file_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> messages_;
    int pipe_ = -1;
    pid_t encoder_ = 0;
};

}  // namespace lifescope
