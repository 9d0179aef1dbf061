#include "formats/film.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <span>
#include <utility>

#include "core/names.hpp"
#include "core/refusal.hpp"
#include "core/text.hpp"

namespace lifescope {
namespace {

// Players want even sides for 4:2:0. A GIF gets a palette for each frame, because one for the whole film
// would make ffmpeg hold every frame in memory.
constexpr auto encodings = std::to_array<Named<std::string_view>>({
    {".mp4",
     "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -crf 20 -preset fast -movflags +faststart -f mp4"},
    {".webm",
     "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -crf 32 -b:v 0 -deadline realtime -cpu-used 6 -f "
     "webm"},
    {".gif", "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none -f gif"},
});

std::optional<std::string_view> encodingFor(const std::filesystem::path& path) {
    return valueIn(encodings, folded(path.extension().string()));
}

/// Returns 0 or an error number. No shell is involved, so the arguments can hold anything.
int spawn(pid_t& process, std::vector<std::string> arguments, int input, int messages) {
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    // In a process group of its own it is spared Ctrl+C, so the film can be finished properly.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = posix_spawnp(&process, pointers[0], &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

}  // namespace

bool Film::namesFormat(const std::filesystem::path& path) {
    return encodingFor(path).has_value();
}

Film::Film(const std::filesystem::path& path, Size size, FrameRate rate)
    : size_(size), file_(path), messages_(std::tmpfile(), std::fclose) {
    const auto encoding = encodingFor(path);
    if (!encoding)
        throw Refusal("cannot write {}: a film's name must end in .mp4, .webm or .gif", path.string());
    const std::string command =
        fmt::format("ffmpeg -v error -y -f rawvideo -pix_fmt rgb0 -s {}x{} -r {} -i - {}", size.width,
                    size.height, rate.perSecond, *encoding);
    std::vector<std::string> arguments;
    for (std::string_view rest = command; !rest.empty();) arguments.emplace_back(takeUntil(rest, " "));
    arguments.push_back("file:" + file_.draft().string());

    std::array<int, 2> ends{};
    if (!messages_ || pipe2(ends.data(), O_CLOEXEC) != 0) file_.fail();
    const int error = spawn(encoder_, std::move(arguments), ends[0], fileno(messages_.get()));
    close(ends[0]);
    pipe_ = ends[1];
    if (error == 0) return;
    close(pipe_);
    throw Refusal("films need ffmpeg, which cannot be started: {}", std::strerror(error));
}

Film::~Film() {
    if (encoder_ == 0) return;
    kill(encoder_, SIGKILL);
    close(pipe_);
    waitpid(encoder_, nullptr, 0);
}

void Film::add(const Picture& frame) {
    const auto bytes = std::as_bytes(std::span(frame.pixels));
    if (writeAll(pipe_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()})) return;
    awaitEncoder();
    throw Refusal("ffmpeg stopped taking frames");
}

void Film::finish() {
    awaitEncoder();
    file_.commit();
}

void Film::awaitEncoder() {
    close(std::exchange(pipe_, -1));
    int status = 0;
    while (waitpid(encoder_, &status, 0) < 0 && errno == EINTR) {
    }
    encoder_ = 0;
    std::string message(2000, '\0');
    std::rewind(messages_.get());
    message.resize(std::fread(message.data(), 1, message.size(), messages_.get()));
    // ffmpeg can meet a full disk and still exit with 0; but it is set to say nothing unless it is an error.
    if (status != 0 || !message.empty()) throw Refusal("ffmpeg failed: {}", trimmed(message));
}

}  // namespace lifescope
